format: 1
title: { en: Optimisers, zh: 优化算法 }
summary: { en: From iterative scaling to L-BFGS, zh: 从迭代尺度法到 L-BFGS }

shared:
  small: &small
    data: |
      Stop/V
      Birds/N sing/V
      Fans/N watch/V plays/N
      The/D watch/N stops/V
      Dogs/N chase/V the/D birds/N
      The/D child/N plays/V a/D song/N
      The/D fans/N watch/V the/D dogs/N chase/V a/D ball/N
      A/D child/N hears/V the/D birds/N sing/V a/D song/N the/D fans/N love/V

steps:
  - title: { en: Walking downhill, zh: 沿坡而下 }
    setup: { example: beijing, landscape: { optimisers: [gd] }, light: landscape }
    text:
      en: |
        This map shows the objective of a CRF with only two weights. **Gradient descent** steps straight downhill, $w \leftarrow w - \eta \, g$, where $g$ is the gradient. A **line search** shortens each step until the objective falls enough.

        From this start it takes {{descent(gd iterations)}} iterations, and ends at an objective of {{round(10 * descent(gd objective)) / 10}}.
      zh: |
        这张等高线图画的是一个只有两个权重的 CRF 的目标函数。**梯度下降**沿最陡的方向下山：$w \leftarrow w - \eta \, g$，其中 $g$ 是梯度。**线搜索**会不断缩短步长，直到目标函数下降得足够多。

        从这个起点出发，它迭代 {{descent(gd iterations)}} 次，最终目标函数值为 {{round(10 * descent(gd objective)) / 10}}。
    question:
      ask:
        en: Start from the opposite corner. Does it end at the same place?
        zh: 改从对面的角落出发，还会到达同一个地方吗？
      holds: abs(descent(gd w1) - before(descent(gd w1))) + abs(descent(gd w2) - before(descent(gd w2))) < 0.1
      see:
        landscape: { start: [3, -2] }
      explain:
        en: A CRF's objective is **convex**, so it has no false valleys, and with an L2 penalty just one lowest point. Optimisers differ only in how fast they get there. Click the map to try other starts.
        zh: CRF 的目标函数是**凸函数**，没有局部极小的陷阱；加上 L2 惩罚项后，最低点唯一。各种优化算法的差别只在于到达的快慢。点击图上任意位置可以换个起点。

  - title: { en: The rate, zh: 学习率 }
    setup: { example: beijing, landscape: { optimisers: [gd], rate: 0.05 }, light: landscape-rate }
    text:
      en: |
        A line search costs extra passes over the data. A fixed rate $\eta$ costs none, but must be chosen. A small one creeps: this run takes {{descent(gd iterations)}} iterations.
      zh: |
        线搜索要多遍历几次数据。固定的学习率 $\eta$ 没有这笔开销，但得自己选。选小了就走得很慢：这一次用了 {{descent(gd iterations)}} 次迭代。
    question:
      ask:
        en: Make the rate 0.5, ten times as large. Does the run still reach the optimum ★?
        zh: 把学习率加大十倍，改为 0.5。还能到达最优点 ★ 吗？
      holds: descent(gd objective) < descent(lbfgs objective) + 0.1
      see:
        landscape: { rate: 0.5 }
      claims: ['descent(gd objective) > descent(lbfgs objective) + 1']
      explain:
        en: It gives up at an objective of {{descent(gd objective)}}, where the optimum is {{descent(lbfgs objective)}}. Each step overshoots the valley and lands on the far side. The steepest direction limits the rate, and the flattest then sets the pace.
        zh: 它在目标函数值为 {{descent(gd objective)}} 时放弃了，而最优值是 {{descent(lbfgs objective)}}。每一步都跨过谷底，落到对面的坡上。最陡的方向限制了学习率，最平缓的方向于是决定了快慢。

  - title: { en: A sentence at a time, zh: 一次只看一句 }
    setup:
      example: segmentation
      settings: { algorithm: gd, maxIterations: 1 }
      show: [run]
      light: optimiser
    text:
      en: |
        Gradient descent reads all the data to make one update. On these few hundred sentences, one iteration brings the objective to {{round(objective)}}.

        **Stochastic gradient descent** (SGD) updates after every sentence, in shuffled order. Each of its gradients is only a rough guess at the whole.
      zh: |
        梯度下降读完全部数据才更新一次。在这几百个句子上，迭代一次后目标函数值是 {{round(objective)}}。

        **随机梯度下降**（SGD）把句子打乱，每读一句就更新一次。它每次用的梯度只是对整体梯度的粗略估计。
    question:
      ask:
        en: Give each one iteration, which for SGD is one pass over the data. Which gets the objective lower?
        zh: 让两者都只迭代一次（对 SGD 就是把数据读一遍），谁的目标函数值更低？
      smallest:
        - { say: { en: Gradient descent, zh: 梯度下降 }, value: before(objective) }
        - { say: SGD, value: objective }
      see:
        settings: { algorithm: sgd }
      claims: ['objective < before(objective)']
      explain:
        en: SGD reaches {{round(objective)}}, against {{round(before(objective))}}. Hundreds of rough steps beat one exact step. Near the optimum its noise gets in the way, so its rate has to fall.
        zh: SGD 降到了 {{round(objective)}}，梯度下降是 {{round(before(objective))}}。几百个粗略的小步胜过精确的一步。不过接近最优点时噪声会碍事，所以学习率必须逐渐减小。

  - title: { en: Iterative scaling, zh: 迭代尺度法 }
    setup:
      {
        <<: *small,
        settings: { algorithm: gis },
        untrained: true,
        sentence: { train: 6 },
        show: [run],
        light: [optimiser, step],
      }
    text:
      en: |
        The first CRFs were trained with no rate at all. Let $f^\#$ be the number of features that fire along a path, and $M$ its largest value. **Generalised iterative scaling** (GIS) adds to each weight
      zh: |
        最早的 CRF 训练时根本不用学习率。记 $f^\#$ 为一条路径上激活的特征总数，$M$ 为它的最大值。**广义迭代尺度法**（GIS）给每个权重加上
    formula: d_k = \frac{1}{M} \log \frac{\text{observed}_k}{\text{expected}_k}
    question:
      ask:
        en: There is no line search to check a step. In a whole run, how many iterations make the objective rise?
        zh: 没有线搜索来把关。整个训练过程中，有几次迭代会让目标函数上升？
      number: rises
      see: { untrained: false, light: curves }
      claims: ['rises = 0', 'iterations > 30']
      explain:
        en: Each step minimises an upper bound on the objective, so it is always safe. It is also tiny, because of the $1/M$, and this run took {{iterations}} steps. A feature never observed would get $\log 0$, so the penalty is needed to keep it finite.
        zh: 每一步都在最小化目标函数的一个上界，所以总是安全的。但由于 $1/M$，步子也很小，这次迭代了 {{iterations}} 次。从未出现过的特征会得到 $\log 0$，要靠惩罚项才能保持有限。

  - title: { en: Improved iterative scaling, zh: 改进的迭代尺度法 }
    setup: { <<: *small, race: [iis, gis], show: [data], light: start }
    text:
      en: |
        **IIS** uses each sentence's own $f^\#$ in place of $M$. Here $f^\#$ depends only on the text, so sentences are grouped by it, and Newton's method solves for each $d_k$. The last term is the penalty's, with $\sigma^2 = 1 / (2 l_2)$.
      zh: |
        **IIS** 用每个句子自己的 $f^\#$ 代替 $M$。这里 $f^\#$ 只取决于文本，所以可以按它把句子分组，再用牛顿法解出每个 $d_k$。最后一项来自惩罚项，其中 $\sigma^2 = 1 / (2 l_2)$。
    formula: |
      &\textstyle\sum_x \text{expected}_k(x) \, e^{d_k f^\#(x)} \\
      &\quad + (w_k + d_k) / \sigma^2 = \text{observed}_k
    question:
      ask:
        en: These sentences differ in length. Which gets within 1% of the optimum in fewer passes?
        zh: 这些句子长短不一。谁能用更少的遍数到达距最优值 1% 以内？
      smallest:
        - { say: GIS, value: passes(gis) }
        - { say: IIS, value: passes(iis) }
      see: { start: true, show: [], light: race }
      claims: ['passes(iis) < passes(gis)', 'passes(gis) < 5000', 'passes(fast) * 3 < passes(iis)']
      explain:
        en: IIS needs {{passes(iis)}} and GIS {{passes(gis)}}, as GIS treats every sentence like the longest. Both reach the usual optimum, but slowly, and the longer the sentences, the slower.
        zh: IIS 需要 {{passes(iis)}} 遍，GIS 需要 {{passes(gis)}} 遍，因为 GIS 把每个句子都当成最长的那句。两者都能到达同一个最优点，但都很慢，句子越长越慢。

  - title: { en: BFGS learns the curvature, zh: BFGS 学习曲率 }
    setup: { example: beijing, landscape: { optimisers: [gd] }, light: landscape }
    text:
      en: |
        Newton's method would aim at the valley's floor, but needs second derivatives. **BFGS** estimates them as a matrix $B$, starting from $I$, and searches along $-B^{-1} g$. After a step $s$ that changes the gradient by $q$:
      zh: |
        牛顿法能直指谷底，但需要二阶导数。**BFGS** 用矩阵 $B$ 来估计二阶导数：从 $I$ 开始，沿 $-B^{-1} g$ 做线搜索。若走了一步 $s$，梯度改变了 $q$，就按下式更新：
    formula: B \leftarrow B + \frac{q q^\top}{q^\top s} - \frac{B s s^\top B}{s^\top B s}
    question:
      ask:
        en: Both stop when the gradient is small. Which needs fewer iterations?
        zh: 两者都在梯度足够小时停止。谁的迭代次数更少？
      smallest:
        - { say: { en: Gradient descent, zh: 梯度下降 }, value: descent(gd iterations) }
        - { say: BFGS, value: descent(bfgs iterations) }
      see:
        landscape: { optimisers: [bfgs, gd] }
        light: landscape-paths
      claims: ['descent(bfgs iterations) < descent(gd iterations)']
      explain:
        en: BFGS takes {{descent(bfgs iterations)}} and gradient descent {{descent(gd iterations)}}. Both set off straight downhill, since $B = I$. Then BFGS turns along the valley.
        zh: BFGS 用了 {{descent(bfgs iterations)}} 次，梯度下降用了 {{descent(gd iterations)}} 次。起初 $B = I$，两者都沿最陡的方向出发；随后 BFGS 就转而顺着山谷走。

  - title: { en: L-BFGS, zh: L-BFGS }
    setup: { example: addresses, race: [lbfgs, gd, iis], light: start }
    text:
      en: |
        $B$ has $K \times K$ entries for $K$ weights. For a million weights, which is ordinary, that is 4 terabytes of 32-bit floats.

        **L-BFGS** keeps only the last few pairs $(s, q)$, and works out the direction from them. With an L1 penalty its variant **OWL-QN** is used. CRF++ and CRFsuite train this way.
      zh: |
        $K$ 个权重，$B$ 就有 $K \times K$ 个元素。一百万个权重很常见，按 32 位浮点数算就要 4 TB。

        **L-BFGS** 只保存最近几对 $(s, q)$，由它们算出搜索方向。有 L1 惩罚项时，改用它的变体 **OWL-QN**。CRF++ 和 CRFsuite 都是这样训练的。
    question:
      ask:
        en: This address tagger has {{K}} weights. Which gets within 1% of the optimum in the fewest passes over the data?
        zh: 这个地址标注模型有 {{K}} 个权重。要到达距最优值 1% 以内，谁遍历数据的次数最少？
      smallest:
        - { say: IIS, value: passes(iis) }
        - { say: { en: Gradient descent, zh: 梯度下降 }, value: passes(gd) }
        - { say: L-BFGS, value: passes(lbfgs) }
      see: { start: true, light: race }
      claims: ['passes(lbfgs) < passes(gd)', '5 * passes(gd) < passes(iis)']
      explain:
        en: L-BFGS needs {{passes(lbfgs)}} and gradient descent {{passes(gd)}}. IIS needs many times more, which is why it fell out of use. The workbench's own default, Fastest, always runs too, to mark the optimum.
        zh: L-BFGS 需要 {{passes(lbfgs)}} 遍，梯度下降需要 {{passes(gd)}} 遍。IIS 还要多出许多倍，因此已经很少有人使用。工作台默认的算法也总会参加，用来标出最优值。
