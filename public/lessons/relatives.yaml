format: 1
title: { en: 'HMM, MEMM and label bias', zh: HMM、MEMM 与标注偏置 }
summary: { en: Why a CRF normalises once, zh: CRF 为什么只归一化一次 }

shared:
  tiny: &tiny
    data: |
      Fans/N watch/V plays/N
      Plays/N bore/V fans/N
      Fans/N cheer/V
      Watch/V plays/N
  bias: &bias
    example: label-bias
    settings: { model: memm }
    sentence: { text: r o b }

steps:
  - title: { en: The hidden Markov model, zh: 隐马尔可夫模型 }
    setup:
      {
        <<: *tiny,
        settings: { model: hmm },
        view: scores,
        scale: raw,
        select: 2 V,
        show: [data],
        light: formula,
      }
    text:
      en: |
        An **HMM** is a directed, **generative** model. It tells how the text came about: each label is drawn given the one before, and each word given its label, until *stop* is drawn. Training is counting, with a little added for what was never seen.

        It fits the same lattice, with probabilities as its potentials.
      zh: |
        **HMM** 是有向的**生成式**模型，它描述文本是怎样产生的：由前一个标签生成当前标签，再由标签生成词，直到生成“终点”为止。训练就是数频次，并给没见过的情况留一点概率（平滑）。

        它也能画成同样的网格，只不过势函数都是概率。
    formula: |
      P(x, y) &= \textstyle\prod_i P(y_i \mid y_{i-1}) \, P(x_i \mid y_i) \\
      &\quad \times P(\text{stop} \mid y_n)
    question:
      ask:
        en: Run the forward pass over this lattice. Is $Z$ equal to 1?
        zh: 在这个网格上运行前向算法，$Z$ 等于 1 吗？
      holds: Z = 1
      see: { view: alpha, select: stop }
      claims: ['Z < 1']
      explain:
        en: $Z = \sum_y P(x, y) = P(x)$, the probability of this very sentence, which is {{Z}}. The rest goes to all other sentences. A CRF is **discriminative**, and spends nothing on modelling $x$.
        zh: $Z = \sum_y P(x, y) = P(x)$，是这个句子本身的概率，等于 {{Z}}；其余的概率分给了别的句子。CRF 是**判别式**模型，完全不为 $x$ 建模。

  - title: { en: It can write, zh: 它会造句 }
    setup: { example: part-of-speech, settings: { model: hmm }, panel: Tag, light: sample }
    text:
      en: |
        Because it models the text, an HMM can write some. This one has counted parts of speech in a few hundred sentences. Press the lit button.

        The grammar is plausible from one word to the next, and the whole is nonsense, since each word knows only its own label. A CRF cannot do even this. It has no $P(x)$ to draw from.
      zh: |
        HMM 为文本建模，所以能自己造句。这个 HMM 统计了几百个英语句子的词性。点一下亮起的按钮试试。

        相邻的词大致合乎语法，整句却不知所云，因为每个词只知道自己的标签。CRF 连这也做不到，它没有可供采样的 $P(x)$。

  - title: { en: What generating costs, zh: 生成的代价 }
    setup:
      example: part-of-speech
      settings: { cost: 10 }
      models: [hmm, crf]
      start: true
      light: comparison
    text:
      en: |
        A CRF that sees only the word tags {{compared(crf accuracy) %}} of the test tokens rightly. This HMM gets {{compared(hmm accuracy) %}}, as it guesses unknown words by their shape and ending.

        But an HMM has one observation a token. Clues that overlap, such as a word, its endings and its neighbours, would be counted as if independent. A CRF takes any number, and training shares out the credit.
      zh: |
        只看词本身的 CRF，在测试集上的准确率是 {{compared(crf accuracy) %}}。这个 HMM 会按词形和词尾猜测生词，达到 {{compared(hmm accuracy) %}}。

        但 HMM 的每个词元只有一个观测。词本身、词尾、相邻的词这些线索彼此重叠，它却只能当作相互独立。CRF 可以用任意多的线索，由训练来分配各自的分量。
    claims: ['compared(hmm accuracy) > compared(crf accuracy)']
    question:
      ask:
        en: Give the CRF all those clues. Which is more accurate then?
        zh: 把这些线索都交给 CRF。这时谁的准确率更高？
      largest:
        - { say: HMM, value: compared(hmm accuracy) }
        - { say: CRF, value: compared(crf accuracy) }
      see:
        template: |
          # The word in lower case, and its neighbours
          U00:%X[0,0]
          U01:%X[-1,0]
          U02:%X[1,0]
          # Its last one, two and three letters, and a capital
          U03:%M[0,0,".?$"]
          U04:%M[0,0,".?.?$"]
          U05:%M[0,0,".?.?.?$"]
          U06:%t[0,0,"^\u"]
          B
        start: true
      claims: ['compared(crf accuracy) > compared(hmm accuracy)']
      explain:
        en: The CRF now gets {{compared(crf accuracy) %}}. Its advantage lies in the features that it can use.
        zh: CRF 现在达到 {{compared(crf accuracy) %}}。它的优势正在于能用上这些特征。

  - title: { en: Learning without labels, zh: 没有标签也能学 }
    setup: { example: segmentation, settings: { model: hmm }, show: [run], light: optimiser }
    text:
      en: |
        By counting gold labels, this HMM segments with {{accuracy %}} accuracy.

        An HMM can also learn from bare text. **Baum-Welch**, a case of EM, starts at random. It runs forward-backward, takes the expected counts as if they were observed, and repeats. No round lowers $P(x)$, smoothing aside.
      zh: |
        靠统计标准答案，这个 HMM 分词的准确率是 {{accuracy %}}。

        HMM 也能只从文本学习。**Baum-Welch 算法**是 EM 算法的一种：随机初始化，运行前向后向算法，把期望计数当作经验计数，如此反复。不计平滑，每一轮都不会降低 $P(x)$。
    question:
      ask:
        en: Train it that way, and read each hidden state as the label that it matches best. What happens to the accuracy?
        zh: 改用这种方法训练，并把每个隐状态当作与它最吻合的标签。准确率会怎样？
      change: accuracy
      see:
        settings: { algorithm: em }
        light: curves
      claims: ['accuracy < before(accuracy) - 0.15']
      explain:
        en: It goes from {{before(accuracy) %}} to {{accuracy %}}. The states explain the text, but nothing tells them to be the labels that we want.
        zh: 从 {{before(accuracy) %}} 变为 {{accuracy %}}。隐状态只求解释文本，没有什么要求它们恰好就是我们想要的标签。

  - title: { en: The MEMM, zh: 最大熵马尔可夫模型 }
    setup: { <<: *tiny, view: alpha, select: stop, show: [run], light: model }
    text:
      en: |
        A **maximum-entropy Markov model** keeps the HMM's arrows from label to label, but takes the CRF's features and optimisers. Each step is a classifier for the next label, with a normaliser of its own.
      zh: |
        **最大熵马尔可夫模型**（MEMM）保留 HMM 标签之间的有向边，但使用 CRF 的特征和优化算法。每一步都是一个预测下一个标签的分类器，各有各的归一化因子。
    formula: |
      P(y \mid x) &= \textstyle\prod_i P(y_i \mid y_{i-1}, x) \\
      &= \textstyle\prod_i \Psi_i(y_{i-1}, y_i) \,/\, Z_i(y_{i-1})
    question:
      ask:
        en: The forward pass now gives $Z = {{Z}}$. Switch to a MEMM, whose edges include the division by $Z_i$. What does it give then?
        zh: 现在前向算法给出 $Z = {{Z}}$。换成 MEMM，它的边已经除过 $Z_i$。这时前向算法给出多少？
      number: Z
      see:
        settings: { model: memm }
      claims: ['Z = 1']
      explain:
        en: Each node passes on exactly what it receives, so every column sums to 1. Training needs no forward-backward, which makes it cheap. But that conservation has a price.
        zh: 每个结点收到多少，就原样传出多少，所以每一列之和都是 1。训练时不需要前向后向算法，因而很省事。但这种“守恒”是有代价的。

  - title: { en: Label bias, zh: 标注偏置 }
    setup: { <<: *bias, sentence: { text: r i b }, paths: [viterbi], light: sentence }
    text:
      en: |
        Two words, *rib* and *rob*, are each spelled by their own chain of labels. *rib* is a little commoner, and a few letters in the data are misread. Only the middle letter tells the words apart.

        This MEMM reads “r i b” as {{path(best)}}, with probability {{probability(best)}}.
      zh: |
        rib 和 rob 两个词各由自己的一串标签拼出。rib 稍微常见一些，数据中还有少量字母被认错。区分两个词只能靠中间的字母。

        这个 MEMM 把“r i b”标成 {{path(best)}}，概率是 {{probability(best)}}。
    question:
      ask:
        en: Now give it “r o b”. What label does the *o* get?
        zh: 现在给它“r o b”，字母 o 会得到什么标签？
      which: label(2)
      among: [rib2, rob2]
      see:
        sentence: { text: r o b }
        select: 2 rib1 rib2
        light: lattice
      claims: ["label(2) = 'rib2'", 'psi(2 rib1 rib2) > 0.8']
      explain:
        en: At *r*, the MEMM gives `rib1` {{marginal(1 rib1)}}. That state has only one way out, so it must pass its share on whatever comes next. Even on seeing *o*, it goes to `rib2` with probability {{psi(2 rib1 rib2)}}. This is **label bias**.
        zh: 在 r 处，MEMM 分给 `rib1` 的概率是 {{marginal(1 rib1)}}。这个状态只有一条出路，不管后面是什么，都只能把概率传下去：即使看到 o，它仍以 {{psi(2 rib1 rib2)}} 的概率走向 `rib2`。这就是**标注偏置**。

  - title: { en: Normalising once, zh: 全局归一化 }
    setup: { <<: *bias, paths: [viterbi], select: 1 rob1, light: lattice }
    text:
      en: |
        In this MEMM, later letters cannot change an earlier label's probability. `rob1` has {{marginal(1 rob1)}} at *r*, whatever follows.

        A CRF has the same features and the same number of weights, but one $Z$ for the whole sequence.
      zh: |
        在这个 MEMM 里，后面的字母改变不了前面标签的概率：无论后面是什么，r 处 `rob1` 的概率都是 {{marginal(1 rob1)}}。

        CRF 的特征相同，权重个数也相同，区别只在于整个序列共用一个 $Z$。
    question:
      ask:
        en: Train a CRF instead. What happens to the probability of `rob1` at *r*?
        zh: 改为训练 CRF，r 处 `rob1` 的概率会怎样？
      change: marginal(1 rob1)
      see:
        settings: { model: crf }
        side: why
        light: marginal-parts
      claims: ["path(best) = 'rob1 rob2 rob3'", 'K = before(K)']
      explain:
        en: It becomes {{marginal(1 rob1)}}, and the path is {{path(best)}}. A CRF's potentials need not sum to 1, so the *o* can mark down every path through `rib2`. The table shows that evidence arriving from the right. Label bias is gone.
        zh: 变成了 {{marginal(1 rob1)}}，路径是 {{path(best)}}。CRF 的势函数不必归一，所以 o 可以压低所有经过 `rib2` 的路径。从表中可以看到，这份证据是从右侧传来的。标注偏置消失了。

  - title: { en: A longer memory, zh: 更长的记忆 }
    setup: { <<: *bias, paths: [viterbi], light: lattice }
    text:
      en: |
        A **trigram MEMM** looks two labels back, with $P(y_i \mid y_{i-2}, y_{i-1}, x)$. To decode it, the lattice's states become *pairs* of labels. That takes $nL^3$ steps, which is $L = {{L}}$ times as many as before.
      zh: |
        **三元 MEMM** 依赖前面的两个标签，即 $P(y_i \mid y_{i-2}, y_{i-1}, x)$。解码时，网格的状态变成标签**对**，需要 $nL^3$ 步，是原来的 $L = {{L}}$ 倍。
    question:
      ask:
        en: Does the longer memory get “r o b” right?
        zh: 记忆更长，就能把“r o b”标对吗？
      holds: label(3) = 'rob2›rob3'
      see:
        settings: { model: memm3 }
      claims: ["label(3) = 'rib2›rib3'"]
      explain:
        en: It has {{K}} weights in place of {{before(K)}}, and still ends in {{label(3)}}. The fault was never too little history. It is normalising at each step.
        zh: 权重从 {{before(K)}} 个增加到 {{K}} 个，结尾却仍是 {{label(3)}}。问题不在于历史太短，而在于每一步都做了归一化。
