format: 1
title: { en: Likelihood and gradient, zh: 似然及其梯度 }
summary: { en: Expected counts minus observed counts, zh: 期望计数减去经验计数 }

shared:
  zero: &zero
    example: beijing
    template: |
      U02:%x[0,1]
      B
    untrained: true
    paths: [gold]

steps:
  - title: { en: The loss, zh: 损失 }
    setup: { <<: *zero, untrained: false, show: [run], light: curves, hide: formula }
    text:
      en: |
        Training looks for weights that make the gold paths probable. It minimises the negative log-likelihood, or **loss**, summed over the sentences. For this trained model:
      zh: |
        训练就是寻找让标准答案路径概率更大的权重，也就是最小化各句的负对数似然之和，即**损失**。对眼前这个训练好的模型：
    formula: |
      -\log P(y \mid x) &= \log Z(x) - \text{score}(x, y) \\
      &= {{logZ}} - {{score(gold)}} = {{loss}}
    question:
      ask:
        en: Training starts with every weight at 0. What is the loss then, with {{n}} tokens and {{L}} labels? You may type `log(…)`.
        zh: 训练开始时所有权重都是 0。{{n}} 个词元、{{L}} 个标签，此时的损失是多少？可以输入 `log(…)`。
      number: loss
      see: { untrained: true, light: status }
      claims: ['objective = n * log(L)']
      explain:
        en: Every path scores 0, so $Z = L^n = {{Z}}$ and the loss is $n \log L$. Any CRF starts at its number of tokens times $\log L$, which is a handy check.
        zh: 每条路径的得分都是 0，所以 $Z = L^n = {{Z}}$，损失是 $n \log L$。任何 CRF 的初始损失都等于词元总数乘以 $\log L$，可以用来检查实现。

  - title: { en: Observed counts, zh: 经验计数 }
    setup: { <<: *zero, show: [data, template], select: 2 E, light: data, hide: formula }
    text:
      en: |
        Which way should a weight $w_k$ move? The loss has two terms, so take them in turn.

        The gold path's score holds $w_k$ once for each time that feature $k$ fires along it. So its slope is that number of times: the **observed count**.
      zh: |
        权重 $w_k$ 该往哪边调？损失有两项，我们逐项来看。

        特征 $k$ 在标准答案路径上每激活一次，得分里就多一个 $w_k$。所以得分对 $w_k$ 的导数就是激活的次数，称为**经验计数**。
    formula: \frac{\partial \, \text{score}(x, y)}{\partial w_k} = \text{count}_k(x, y)
    question:
      ask:
        en: Take the feature “the string is `U02:N` and the label is E”. What is its observed count?
        zh: 看这个特征：“特征串是 `U02:N` 且标签是 E”。它的经验计数是多少？
      number: observed(U02:N E)
      see: { view: gradient, frame: 1, select: 2 E, light: lattice }
      claims: ['observed(U02:N E) = 2']
      explain:
        en: It fires at 京 and at 你. 北 is an N too, but its gold label is B. Observed counts depend on the data alone, and never change in training.
        zh: 它在“京”和“你”处激活。“北”的词性也是 N，但标准答案是 B。经验计数只取决于数据，训练中始终不变。

  - title: { en: Expected counts, zh: 期望计数 }
    setup: { <<: *zero, show: [data, template], select: 2 E, light: lattice, hide: formula }
    text:
      en: |
        The slope of $\log Z$ is the same count, averaged over *all* paths by their probability: the **expected count**.

        No listing is needed. Add up the marginals of the nodes where the feature would fire, or for a B feature, of the edges. One forward and one backward pass give every count, for $nL^2$.
      zh: |
        $\log Z$ 的导数也是这个计数，只不过要按概率对**所有**路径取平均，称为**期望计数**。

        不必穷举：把该特征会激活的那些结点的边缘概率加起来即可，B 特征则加边的边缘概率。前向、后向各一遍就得到全部计数，代价是 $nL^2$。
    formula: \frac{\partial \log Z}{\partial w_k} = \sum_{y'} P(y' \mid x) \, \text{count}_k(x, y')
    question:
      ask:
        en: The nodes show the marginals at zero weights. What is the expected count of `U02:N` with E?
        zh: 结点上是权重全为 0 时的边缘概率。“`U02:N` 且标签是 E”的期望计数是多少？
      number: expected(U02:N E)
      see: { view: gradient, frame: 2 }
      formula: '{{marginal(1 E)}} + {{marginal(2 E)}} + {{marginal(5 E)}} = {{expected(U02:N E)}}'
      explain:
        en: All three nouns count this time, since some paths label 北 as E.
        zh: 这次三个词性为 N 的字都要算，因为有些路径把“北”标成了 E。

  - title: { en: The gradient, zh: 梯度 }
    setup: { <<: *zero, view: gradient, select: 2 E, light: lattice }
    text:
      en: |
        Put the two together: the gradient of the loss is **expected minus observed**. Each node shows its part: its marginal, minus 1 if it is on the gold path.

        To check it without any theory, nudge one weight each way and watch the loss.
      zh: |
        两项合起来，损失的梯度就是**期望计数减去经验计数**。每个结点显示自己的那一份：边缘概率，在标准答案路径上的再减去 1。

        不靠任何推导也能检验：把一个权重向两边各拨动一点，看损失怎么变。
    formula: \frac{\partial \, \text{loss}}{\partial w_k} \approx \frac{\text{loss}(w_k + h) - \text{loss}(w_k - h)}{2h}
    question:
      ask:
        en: '`U02:V` with E never fires on the gold path. What slope will nudging its weight find? 欢 and 迎 are the Vs.'
        zh: “`U02:V` 且标签是 E”在标准答案路径上从未激活。拨动它的权重，测得的斜率是多少？词性为 V 的是“欢”和“迎”。
      number: slope(U02:V E)
      see: { side: counts, select: 3 E, light: counts }
      claims: ['abs(slope(U02:V E) - expected(U02:V E)) < 0.001']
      formula: '{{expected(U02:V E)}} - {{observed(U02:V E)}} = {{expected(U02:V E) - observed(U02:V E)}}'
      explain:
        en: The counts agree. The slope is positive, so the model uses this feature too much. Click any gradient in the table to check it the same way.
        zh: 与计数算出的结果一致。斜率为正，说明模型用这个特征用得太多。点击表中任一梯度，都可以这样检验。

  - title: { en: One update, zh: 更新一次 }
    setup: { <<: *zero, view: gradient, select: 2 E, side: counts, light: update }
    text:
      en: |
        **Gradient descent** moves every weight against its gradient, by a rate $\eta$. Features that the model expects too rarely go up, and the others go down.
      zh: |
        **梯度下降**让每个权重沿梯度的反方向移动，步长由学习率 $\eta$ 决定。模型期望得太少的特征，权重上调；期望得太多的，权重下调。
    formula: w_k \leftarrow w_k - \eta \, (\text{expected}_k - \text{observed}_k)
    question:
      ask:
        en: "`U02:N` with E has weight {{weight(U02:N E)}}, expected count {{expected(U02:N E)}} and observed count {{observed(U02:N E)}}. What is its weight after one update at $\\eta = {{rate}}$?"
        zh: “`U02:N` 且标签是 E”的权重是 {{weight(U02:N E)}}，期望计数是 {{expected(U02:N E)}}，经验计数是 {{observed(U02:N E)}}。取 $\eta = {{rate}}$ 更新一次后，权重是多少？
      number: updated(weight(U02:N E))
      see: { frame: 4 }
      explain:
        en: With all the weights moved, the gold path's probability goes from {{probability(gold)}} to {{updated(probability(gold))}}. Press **Apply** a few times to train by hand.
        zh: 所有权重都更新之后，标准答案路径的概率从 {{probability(gold)}} 变为 {{updated(probability(gold))}}。多点几次**应用**，就是在手动训练。

  - title: { en: Where training stops, zh: 训练停在哪里 }
    setup: { <<: *zero, settings: { tolerance: 1.0e-7 }, show: [run], light: train }
    text:
      en: |
        The loss alone is lowest where every expected count equals its observed count. But the **objective** that training minimises adds a penalty on large weights, here with $l_2 = {{l2}}$.
      zh: |
        单看损失，最低点在每个期望计数都等于经验计数的地方。但训练真正最小化的**目标函数**还要加上对大权重的惩罚项，这里 $l_2 = {{l2}}$。
    formula: \text{objective} = \text{loss} + l_2 \textstyle\sum_k w_k^2
    question:
      ask:
        en: Train to the optimum. For `U02:N` with E, which count is larger there?
        zh: 训练到最优点。在那里，“`U02:N` 且标签是 E”的哪个计数更大？
      largest:
        - { say: { en: Expected, zh: 期望计数 }, value: expected(U02:N E) }
        - { say: { en: Observed, zh: 经验计数 }, value: observed(U02:N E) }
      see: { untrained: false }
      claims: ['abs(observed(U02:N E) - expected(U02:N E) - 2 * l2 * weight(U02:N E)) < 0.01']
      formula: |
        \text{observed} - \text{expected} &= {{observed(U02:N E)}} - {{expected(U02:N E)}} = {{round(100 * (observed(U02:N E) - expected(U02:N E))) / 100}} \\
        2 \, l_2 \, w_k &= {{round(200 * l2 * weight(U02:N E)) / 100}}
      explain:
        en: The data pulls the weight up and the penalty pulls it toward 0. At the optimum the two pulls are equal.
        zh: 数据把权重往上拉，惩罚项把它往 0 拉。在最优点，两股力恰好相等。
