format: 1
title: { en: Sequences and random fields, zh: 序列标注与随机场 }
summary: { en: 'Labels, cliques and potentials', zh: 标签、团与势函数 }

shared:
  toy: &toy
    data: |
      fans N
      watch V
      plays N
    untrained: true
    hide: formula
    weights:
      U00:fans: { N: log(2) }
      U00:watch: { N: log(3), V: log(2) }
      U00:plays: { N: log(5) }
      B: { N V: log(3), V N: log(2) }
  edges: &edges |
    e^{t(\text{N},\text{N})} &= {{exp(t(2 N N))}} & e^{t(\text{N},\text{V})} &= {{exp(t(2 N V))}} \\
    e^{t(\text{V},\text{N})} &= {{exp(t(2 V N))}} & e^{t(\text{V},\text{V})} &= {{exp(t(2 V V))}}

steps:
  - title: { en: A label for every token, zh: 给每个词元一个标签 }
    setup: { example: beijing, show: [data], paths: [gold], light: data, hide: formula }
    text:
      en: |
        Sequence labelling gives each token $x_i$ a label $y_i$. Here it finds the words in 北京欢迎你, “Beijing welcomes you”: a character **B**egins a word, is in its **M**iddle or **E**nds it. Each data row is a character, its part of speech and its right, or *gold*, label.

        The **lattice** has a column for each of the $n = {{n}}$ tokens and a row for each of the $L = {{L}}$ labels. A labelling is a path through it, such as the gold one, {{path(gold)}}. Point at a dotted value to light it.
      zh: |
        序列标注给每个词元 $x_i$ 一个标签 $y_i$。这里用它给“北京欢迎你”分词：**B** 是词首，**M** 是词中，**E** 是词尾。数据每行依次是字、词性和正确的标签，即**标准答案**。

        **网格**的每一列对应一个词元，共 $n = {{n}}$ 列；每一行对应一个标签，共 $L = {{L}}$ 行。一种标注就是穿过网格的一条路径，例如标准答案 {{path(gold)}}。指向带虚线的值，网格里就会点亮它。
    question:
      ask:
        en: How many different paths cross this lattice?
        zh: 穿过这个网格的路径一共有多少条？
      number: L ^ n
      see: { side: best, light: paths-tab }
      formula: L^n = {{L}}^{ {{n}} } = {{L ^ n}}
      explain:
        en: A conditional random field, or CRF, gives each path a probability; here are the likeliest five. A node's number is the total for the paths through it.
        zh: 条件随机场（CRF）给每条路径一个概率，表中是概率最大的五条。结点上的数是经过它的各条路径的概率之和。

  - title: { en: Labels depend on each other, zh: 标签彼此相关 }
    setup:
      <<: *toy
      weights:
        U00:fans: { N: log(2) }
        U00:watch: { N: log(3), V: log(2) }
        U00:plays: { N: log(5) }
      view: scores
      scale: raw
      paths: [viterbi]
      light: lattice
    text:
      en: |
        These numbers are set by hand, to be easy. Each word of “fans watch plays” can be a **N**oun or a **V**erb.

        A node's number says how well the label suits the word. Judged alone, *watch* prefers N ({{psi(2 N)}}) to V ({{psi(2 V)}}), and the labelling comes out as {{path(own)}}. (The ≠ marks a label that is not the gold one.) But nouns and verbs like to alternate, and the edges can say so.
      zh: |
        换一个数值由手工设定、能口算的小例子：“fans watch plays”（戏迷看戏）。三个词都既可作名词 **N**，也可作动词 **V**。

        结点上的数表示标签与这个词有多相配。单独看，watch 更像 N（{{psi(2 N)}}）而不像 V（{{psi(2 V)}}），逐词判断的结果是 {{path(own)}}（≠ 表示与标准答案不符）。但名词和动词往往交替出现，这一点可以交给边来表达。
    claims: ['psi(2 N) > psi(2 V)']
    question:
      ask:
        en: A path's worth is the product of its numbers. Let each N→V edge multiply it by 3, and each V→N edge by 2. What label does *watch* get on the best path?
        zh: 一条路径的分值是沿途各数之积。现在让每条 N→V 边再乘 3，每条 V→N 边再乘 2。最优路径上 watch 的标签是什么？
      which: label(2)
      see:
        weights: { B: { N V: log(3), V N: log(2) } }
      claims: ["label(2) = 'V'"]
      explain:
        en: N V N is now worth {{exp(score(N V N))}}, and N N N only {{exp(score(N N N))}}. The neighbours overrule the word, so labels must be chosen together. The workbench calls the best path *Viterbi*, after the algorithm that finds it.
        zh: N V N 现在是 {{exp(score(N V N))}}，N N N 只有 {{exp(score(N N N))}}。相邻标签推翻了词自身的倾向，所以各标签必须一起决定。工作台把最优路径叫作维特比路径，得名于寻找它的算法。

  - title: { en: A random field, zh: 随机场 }
    setup: { <<: *toy, side: why, select: 1 V, light: pin }
    text:
      en: |
        Treat each label as a random variable, and join the ones that depend on each other directly. That undirected graph, with a distribution over it, is a **random field**. Ours is a chain:

        $$
        y_1 \;\text{---}\; y_2 \;\text{---}\; y_3
        $$

        The nodes now show probabilities: *plays* is N with probability {{marginal(3 N)}}. **Pin** fixes a label, and everything else is then conditional on it.
      zh: |
        把每个标签看作随机变量，在直接相关的变量之间连一条边。这张无向图连同其上的概率分布，就是一个**随机场**。我们的图是一条链：

        $$
        y_1 \;\text{---}\; y_2 \;\text{---}\; y_3
        $$

        结点现在显示概率：plays 是 N 的概率为 {{marginal(3 N)}}。**固定**一个标签后，其余各数都变成以它为条件的概率。
    question:
      ask:
        en: $y_1$ and $y_3$ are not joined. Pin *fans* to V. What happens to the probability that *plays* is N?
        zh: $y_1$ 与 $y_3$ 之间没有边。把 fans 固定为 V，plays 是 N 的概率会怎样？
      change: marginal(3 N)
      see: { pins: [1 V] }
      claims: ['marginal(3 N) < before(marginal(3 N))']
      explain:
        en: It goes from {{before(marginal(3 N))}} to {{marginal(3 N)}}. If *fans* is a verb, *watch* is likelier to be a noun, and so *plays* a verb. Influence travels along the chain.
        zh: 它从 {{before(marginal(3 N))}} 变为 {{marginal(3 N)}}。第一个词是动词，第二个就更可能是名词，第三个于是更可能是动词。影响沿着链传递。

  - title: { en: The Markov property, zh: 马尔可夫性 }
    setup: { <<: *toy, side: why, select: 1 V, pins: [2 V], light: pin }
    text:
      en: |
        The same experiment, with one difference: the label in the middle is known. *watch* is pinned to V, and *plays* is N with probability {{marginal(3 N)}}.
      zh: |
        再做一次同样的实验，只有一点不同：中间的标签已知。watch 已固定为 V，此时 plays 是 N 的概率为 {{marginal(3 N)}}。
    question:
      ask:
        en: Pin *fans* to V as well. What happens to that probability now?
        zh: 再把 fans 也固定为 V。这一次，那个概率会怎样？
      change: marginal(3 N)
      see: { pins: [1 V, 2 V] }
      claims: ['marginal(3 N) = before(marginal(3 N))']
      formula: P(y_i \mid x, y_{j \ne i}) = P(y_i \mid x, y_{i-1}, y_{i+1})
      explain:
        en: It is still {{marginal(3 N)}}. The only route from $y_1$ to $y_3$ runs through $y_2$, and knowing $y_2$ blocks it. Given its neighbours, a label is independent of all the rest. That makes the field a **Markov random field**.
        zh: 仍是 {{marginal(3 N)}}。从 $y_1$ 到 $y_3$ 必须经过 $y_2$，而已知 $y_2$ 就切断了这条通路。给定相邻标签，一个标签与其余标签都独立。满足这一性质的随机场叫**马尔可夫随机场**。

  - title: { en: Cliques, zh: 团 }
    setup: { example: beijing, light: lattice, hide: formula }
    text:
      en: |
        A **clique** is a set of variables that are all joined to each other. It is *maximal* if no variable can be added.

        The **Hammersley-Clifford theorem** says that a positive distribution has the Markov property exactly when it is a product of positive functions $\Psi$, the **potentials**, one for each maximal clique $c$. Dividing by $Z$ makes the total 1.
      zh: |
        **团**是两两之间都有边的一组变量；再也加不进变量的团叫**最大团**。

        **Hammersley-Clifford 定理**说：一个处处为正的分布具有马尔可夫性，当且仅当它能写成一些正值函数 $\Psi$ 的乘积，每个最大团 $c$ 一个。这些函数叫**势函数**。除以 $Z$ 是为了让总和等于 1。
    formula: P(y) = \frac{1}{Z} \prod_c \Psi_c(y_c)
    question:
      ask:
        en: How many maximal cliques are there in the chain $y_1, \dots, y_{ {{n}} }$?
        zh: 由 $y_1, \dots, y_{ {{n}} }$ 连成的链有几个最大团？
      number: n - 1
      see: { select: 2 B E }
      explain:
        en: They are the neighbouring pairs $(y_{i-1}, y_i)$; no three variables are all joined. Each is one bundle of edges in the lattice, and its potential is a table of $L \times L = {{L * L}}$ numbers.
        zh: 最大团就是相邻的标签对 $(y_{i-1}, y_i)$，因为没有三个变量两两相连。每个最大团对应网格中两列之间的那一束边，它的势函数是一张有 $L \times L = {{L * L}}$ 个数的表。

  - title: { en: Potentials, zh: 势函数 }
    setup: { <<: *toy, view: scores, scale: raw, select: 1 N, light: scale }
    text:
      en: |
        A CRF builds each potential from a node score $u$ and an edge score $t$. Scores may be any numbers; $\exp$ makes them positive. The first token has no edge, so $\Psi_1(b) = e^{u_1(b)}$.

        $$
        \Psi_i(a, b) = e^{t_i(a, b) + u_i(b)} = e^{t_i(a, b)} \, e^{u_i(b)}
        $$

        The nodes show $e^u$, or on the **Log** scale $u$. The edges have:
      zh: |
        CRF 用结点得分 $u$ 和边得分 $t$ 构造势函数。得分可以是任意实数，取 $\exp$ 后总为正。第一个词元没有入边，所以 $\Psi_1(b) = e^{u_1(b)}$。

        $$
        \Psi_i(a, b) = e^{t_i(a, b) + u_i(b)} = e^{t_i(a, b)} \, e^{u_i(b)}
        $$

        结点上显示的是 $e^u$，切到**对数**刻度则是 $u$。各条边的值如下：
    formula: *edges
    question:
      ask:
        en: What is $\Psi_3(\text{V}, \text{N})$, for *watch* as V and *plays* as N?
        zh: watch 取 V、plays 取 N 时，$\Psi_3(\text{V}, \text{N})$ 是多少？
      number: psi(3 V N)
      see: { select: 3 V N }
      formula: \Psi_3(\text{V}, \text{N}) = {{exp(t(3 V N))}} \times {{psi(3 N)}} = {{psi(3 V N)}}
      explain:
        en: A potential is not a probability. It can exceed 1, and need not sum to anything.
        zh: 势函数不是概率：它可以大于 1，也不必归一。

  - title: { en: Conditional on the text, zh: 以文本为条件 }
    setup: { <<: *toy, view: scores, scale: raw, select: 2 V, paths: [viterbi], light: caption }
    text:
      en: |
        The field is **conditional** because the text $x$ is given, never modelled. Any potential may look at all of $x$, and each text has its own total $Z(x)$. This is the whole of a linear-chain CRF:

        $$
        P(y \mid x) = \frac{1}{Z(x)} \prod_{i=1}^{n} \Psi_i(y_{i-1}, y_i)
        $$

        Here $Z = {{Z}}$, and N V N has probability {{probability(N V N)}}.
      zh: |
        之所以叫**条件**随机场，是因为文本 $x$ 是给定的，模型不为它建模。每个势函数都可以查看整个 $x$，每段文本有自己的总和 $Z(x)$。线性链 CRF 的全部定义就是：

        $$
        P(y \mid x) = \frac{1}{Z(x)} \prod_{i=1}^{n} \Psi_i(y_{i-1}, y_i)
        $$

        这里 $Z = {{Z}}$，N V N 的概率是 {{probability(N V N)}}。
    question:
      ask:
        en: Make both nodes of *watch* ten times larger. What happens to the probability of N V N?
        zh: 把 watch 的两个结点都放大十倍，N V N 的概率会怎样？
      change: probability(N V N)
      see:
        weights: { 'U00:watch': { N: log(30), V: log(20) } }
      claims: ['Z = 10 * before(Z)']
      explain:
        en: Every path uses one of the two, so every product grows tenfold, and so does $Z$, from {{before(Z)}} to {{Z}}. Only ratios of potentials matter.
        zh: 每条路径都要经过其中一个结点，所以每个乘积都变成十倍，$Z$ 也从 {{before(Z)}} 变成 {{Z}}。起作用的只是势函数之间的比值。
