format: 1
title: { en: Penalties, zh: 正则化 }
summary: { en: 'L1, L2 and elastic net; choosing σ²', zh: L1、L2 与弹性网络；如何选择 σ² }

shared:
  words: &words
    example: segmentation
    template: |
      U00:%x[0,0]
      U01:%x[-1,0]
      U02:%x[1,0]
      B

steps:
  - title: { en: Why penalise?, zh: 为什么要惩罚 }
    setup: { example: beijing, show: [run], paths: [gold], light: penalty }
    text:
      en: |
        When features can fit the training data perfectly, larger weights always lower the loss a little more. A **penalty** holds them back. The **L2** penalty is $l_2 \sum w_k^2$, and CRF++ sets it by a cost $C$, as $l_2 = 1 / (2C)$.

        At $C = {{C}}$ the largest weight is {{largestWeight}}, and the gold path has probability {{probability(gold)}}.
      zh: |
        只要特征能完全拟合训练数据，权重越大，损失就总能再低一点。**惩罚项**（正则化项）用来拉住权重。**L2** 惩罚项是 $l_2 \sum w_k^2$，CRF++ 通过代价 $C$ 来设定它：$l_2 = 1 / (2C)$。

        $C = {{C}}$ 时，绝对值最大的权重是 {{largestWeight}}，标准答案路径的概率是 {{probability(gold)}}。
    question:
      ask:
        en: Set $C$ to 1,000. What happens to the largest weight?
        zh: 把 $C$ 改为 1000，最大的权重会怎样？
      change: largestWeight
      see:
        settings: { cost: 1000 }
      claims: ['probability(gold) > 0.95']
      explain:
        en: A larger $C$ is a *weaker* penalty. The weight goes from {{before(largestWeight)}} to {{largestWeight}}, and the model is {{probability(gold) %}} sure, on the evidence of one sentence. That is overfitting.
        zh: $C$ 越大，惩罚越**弱**。权重从 {{before(largestWeight)}} 变为 {{largestWeight}}，模型只见过一个句子，却有了 {{probability(gold) %}} 的把握。这就是过拟合。

  - title: { en: 'One penalty, many names', zh: 同一个惩罚项的多种写法 }
    setup: { example: beijing, show: [run], light: penalty }
    text:
      en: |
        L2 is a **Gaussian prior**: the belief that each weight is drawn from a normal distribution with mean 0 and variance $\sigma^2$. Its negative log is $w^2 / (2\sigma^2)$, plus a constant. Each tool has its own spelling:

        - CRF++: $l_2 = 1 / (2C)$, $l_1 = 1 / C$
        - CRFsuite: $l_2$ = `c2`, $l_1$ = `c1`
        - Wapiti: $l_2$ = `rho2` / 2, $l_1$ = `rho1`
      zh: |
        L2 相当于**高斯先验**：事先认为每个权重都服从均值为 0、方差为 $\sigma^2$ 的正态分布。它的负对数是 $w^2 / (2\sigma^2)$ 加一个常数。各个工具的写法不同：

        - CRF++：$l_2 = 1 / (2C)$，$l_1 = 1 / C$
        - CRFsuite：$l_2$ = `c2`，$l_1$ = `c1`
        - Wapiti：$l_2$ = `rho2` / 2，$l_1$ = `rho1`
    question:
      ask:
        en: A paper uses $\sigma^2 = 10$, a usual first try. What is that as CRFsuite's `c2`?
        zh: 某篇论文取 $\sigma^2 = 10$，这是常用的初始值。换成 CRFsuite 的 `c2` 是多少？
      number: l2
      see:
        settings: { penalty: l2, cost: 10 }
      formula: l_2 = \frac{1}{2 \sigma^2} = \frac{1}{2 \times {{C}} } = {{l2}}
      explain:
        en: So CRF++'s $C$ is just $\sigma^2$. Note that raising $C$ weakens the penalty, while raising `c2` strengthens it.
        zh: 可见 CRF++ 的 $C$ 就是 $\sigma^2$。注意方向相反：$C$ 越大惩罚越弱，`c2` 越大惩罚越强。

  - title: { en: The L1 penalty, zh: L1 惩罚项 }
    setup: { example: beijing, landscape: { optimisers: [lbfgs], l1: 0, l2: 2 }, light: landscape-penalty }
    text:
      en: |
        L2's pull fades as a weight nears 0, so it shrinks weights but leaves them alive. Here $w_1 = {{descent(lbfgs w1)}}$ and $w_2 = {{descent(lbfgs w2)}}$.

        The **L1** penalty is $l_1 \sum |w_k|$. It pulls just as hard however small the weight is.
      zh: |
        权重越接近 0，L2 的拉力越弱，所以它只会缩小权重，不会把权重消掉。这里 $w_1 = {{descent(lbfgs w1)}}$，$w_2 = {{descent(lbfgs w2)}}$。

        **L1** 惩罚项是 $l_1 \sum |w_k|$。无论权重多小，它的拉力都一样大。
    question:
      ask:
        en: Swap the L2 penalty of 2 for an L1 penalty of 2. What is $w_2$ then?
        zh: 把大小为 2 的 L2 惩罚换成大小为 2 的 L1 惩罚，$w_2$ 会是多少？
      number: descent(lbfgs w2)
      see:
        landscape: { l1: 2, l2: 0 }
      claims: ['descent(lbfgs w2) = 0']
      explain:
        en: Exactly 0. A weight stays at 0 unless its expected and observed counts differ by more than $l_1$. On the map, the penalty's circle has become a diamond, and the optimum sits on a corner.
        zh: 恰好是 0。除非期望计数与经验计数之差超过 $l_1$，否则权重就停在 0。图上惩罚项的等值线从圆变成了菱形，最优点正落在一个角上。

  - title: { en: The elastic net, zh: 弹性网络 }
    setup: { <<: *words, settings: { penalty: l1 }, panel: Weights, light: weight-count }
    text:
      en: |
        On real data L1 selects features. This word segmenter keeps {{nonZero}} of its {{K}} weights, and labels {{accuracy %}} of the test characters rightly.

        But among features that say much the same, L1 tends to keep one and drop the rest. The **elastic net** uses both penalties.
      zh: |
        在真实数据上，L1 起到特征选择的作用。这个分词器的 {{K}} 个权重只留下 {{nonZero}} 个，测试集上的准确率是 {{accuracy %}}。

        不过，几个特征作用相近时，L1 往往只留一个，其余都丢掉。**弹性网络**同时使用两种惩罚。
    formula: \text{loss} + l_1 \textstyle\sum_k |w_k| + l_2 \sum_k w_k^2
    claims: ['nonZero < K / 5']
    question:
      ask:
        en: Keep $l_1 = 1$, and add $l_2 = 1$. What happens to the number of weights that are not 0?
        zh: 保持 $l_1 = 1$，再加上 $l_2 = 1$。非零权重的个数会怎样？
      change: nonZero
      see:
        settings: { penalty: elastic, l1: 1, l2: 1 }
      claims: ['nonZero > before(nonZero)', 'nonZero < K / 4']
      explain:
        en: It goes from {{before(nonZero)}} to {{nonZero}}, although the penalty is stronger. L2 prefers several small weights to one large one, so similar features share the work. The model is still sparse.
        zh: 惩罚更重了，非零权重却从 {{before(nonZero)}} 个变成 {{nonZero}} 个。L2 宁要几个小权重，也不要一个大权重，于是相近的特征分担了工作。模型依然是稀疏的。

  - title: { en: A fair measure, zh: 公正的指标 }
    setup:
      {
        example: entities,
        settings: { cost: 0.01 },
        show: [run],
        sentence: { text: The summit ended . },
        light: penalty,
      }
    text:
      en: |
        To choose a penalty we need a fair measure. This model looks for names: `B-` opens one, `I-` continues it, and `O` is outside. Its penalty is very strong, $C = {{C}}$, yet it labels {{accuracy %}} of the test tokens rightly.
      zh: |
        要选择惩罚的强度，先得有公正的指标。这个模型识别命名实体：`B-` 是实体开头，`I-` 是实体的后续，`O` 在实体之外。它的惩罚很重，$C = {{C}}$，但测试集上仍有 {{accuracy %}} 的词元标对了。
    question:
      ask:
        en: Roughly what share of the names does it find?
        zh: 它大约找出了多少实体？
      smallest:
        - { say: { en: Three quarters, zh: 四分之三 }, value: abs(recall - 0.75) }
        - { say: { en: Half, zh: 一半 }, value: abs(recall - 0.5) }
        - { say: { en: None, zh: 一个也没有 }, value: recall }
      see: { panel: Evaluate, show: [], light: scores }
      claims: ['recall = 0', 'accuracy = baseline']
      explain:
        en: It says `O` every time, and {{baseline %}} of the tokens are `O`. In many corpora it is nine in ten. Judge by whole spans. **Precision** is the share of found names that are right, **recall** the share of true names found, and **F1** their harmonic mean, here {{f1 %}}.
        zh: 它一律回答 `O`，而 {{baseline %}} 的词元本来就是 `O`；在许多语料中这个比例高达九成。应当按完整片段来评价：**精确率**是找出的实体中正确的比例，**召回率**是真实实体中被找出的比例，**F1** 是两者的调和平均，这里是 {{f1 %}}。

  - title: { en: Choosing σ², zh: 选择 σ² }
    setup: { example: segmentation, sweep: l2, light: start }
    text:
      en: |
        No value of $\sigma^2 = C$ suits all data, so try a range. The **sweep** trains a word segmenter at each $C$ from 0.01 to 100.

        It holds out a fifth of the training sentences as a development set. The test data plays no part, so that it stays a fair test.
      zh: |
        没有哪个 $\sigma^2 = C$ 适合所有数据，只能逐个去试。这个实验让 $C$ 从 0.01 取到 100，每个值训练一个分词器。

        它从训练句子中留出五分之一作为验证集。测试集完全不参与，这样最后的测试才公正。
    question:
      ask:
        en: $C = 100$ will have the lowest training loss. Will it also have the lowest loss on the held-out sentences?
        zh: $C = 100$ 的训练损失一定最低。它在验证集上的损失也最低吗？
      holds: sweep(best C) = 100
      see: { start: true, light: experiment }
      claims:
        [
          'sweep(100 trainingLoss) < sweep(30 trainingLoss)',
          'sweep(best C) < 100',
          'sweep(100 score) < sweep(best score)',
        ]
      explain:
        en: From $C = {{sweep(best C)}}$ to 100, the training loss per token falls from {{sweep(best trainingLoss)}} to {{sweep(100 trainingLoss)}}. But the held-out loss rises from {{sweep(best loss)}} to {{sweep(100 loss)}}, and F1 drops too. A weaker penalty always fits the training data better, so training loss cannot choose it.
        zh: $C$ 从 {{sweep(best C)}} 增大到 100，平均每个词元的训练损失从 {{sweep(best trainingLoss)}} 降到 {{sweep(100 trainingLoss)}}，验证集损失却从 {{sweep(best loss)}} 升到 {{sweep(100 loss)}}，F1 也下降了。惩罚越弱，训练数据总是拟合得越好，所以不能靠训练损失来选。
