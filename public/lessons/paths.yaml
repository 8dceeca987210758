format: 1
title: { en: 'Scores, Z and probability', zh: 得分、Z 与概率 }
summary: { en: By listing every path, zh: 把每条路径都列出来 }

shared:
  toy: &toy
    data: |
      fans N
      watch V
      plays N
    untrained: true
    weights:
      U00:fans: { N: log(2) }
      U00:watch: { N: log(3), V: log(2) }
      U00:plays: { N: log(5) }
      B: { N V: log(3), V N: log(2) }
  edges: &edges |
    e^{t(\text{N},\text{N})} &= {{exp(t(2 N N))}} & e^{t(\text{N},\text{V})} &= {{exp(t(2 N V))}} \\
    e^{t(\text{V},\text{N})} &= {{exp(t(2 V N))}} & e^{t(\text{V},\text{V})} &= {{exp(t(2 V V))}}

steps:
  - title: { en: The score of a path, zh: 路径的得分 }
    setup: { <<: *toy, view: scores, scale: raw, pick: V N V, select: 1 V, light: lattice }
    text:
      en: |
        A path's **score** is the sum of the node and edge scores along it. So $e^{\text{score}}$ is the product of its potentials.

        $$
        \text{score}(y) = \textstyle\sum_i u_i(y_i) + \sum_{i \ge 2} t_i(y_{i-1}, y_i)
        $$

        The nodes of “fans watch plays” show $e^u$, and the edges have:
      zh: |
        一条路径的**得分**是沿途结点得分与边得分之和，所以 $e^{\text{score}}$ 就是沿途势函数之积。

        $$
        \text{score}(y) = \textstyle\sum_i u_i(y_i) + \sum_{i \ge 2} t_i(y_{i-1}, y_i)
        $$

        “fans watch plays”的结点上显示的是 $e^u$，各条边的值如下：
    formula: *edges
    question:
      ask:
        en: What is $e^{\text{score}}$ for the path drawn, V N V?
        zh: 图中画出的路径 V N V，它的 $e^{\text{score}}$ 是多少？
      number: exp(score(V N V))
      formula: '{{psi(1 V)}} \times {{exp(t(2 V N))}} \times {{psi(2 N)}} \times {{exp(t(3 N V))}} \times {{psi(3 V)}} = {{exp(score(V N V))}}'
      explain:
        en: Node, edge, node, edge, node. The score itself is the log of that, {{score(V N V)}}.
        zh: 依次是结点、边、结点、边、结点。得分本身是它的对数，即 {{score(V N V)}}。

  - title: { en: Z is the total, zh: Z 是总和 }
    setup: { <<: *toy, view: scores, scale: raw, side: all, light: paths-tab }
    text:
      en: |
        Do that for all {{L ^ n}} paths and add them up. Point at a term below to see its path. Their total is the **partition function** $Z$, and a path's probability is its share.
      zh: |
        对全部 {{L ^ n}} 条路径都这样算，再加起来，总和就是**配分函数** $Z$。一条路径的概率是它在总和中所占的份额。指向下式中的任一项，可以看到对应的路径。
    formula: |
      Z &= {{exp(score(N N N))}} + {{exp(score(N N V))}} + {{exp(score(N V N))}} + {{exp(score(N V V))}} \\
      &\quad + {{exp(score(V N N))}} + {{exp(score(V N V))}} + {{exp(score(V V N))}} + {{exp(score(V V V))}} = {{Z}} \\
      P(y \mid x) &= e^{\text{score}(y)} / Z
    question:
      ask:
        en: What is the probability of N N N?
        zh: N N N 的概率是多少？
      number: probability(N N N)
      see: { pick: N N N, side: best }
      formula: '{{exp(score(N N N))}} \,/\, {{Z}} = {{probability(N N N)}}'
      explain:
        en: This is a softmax whose classes are whole paths. The best path, {{path(best)}}, has {{probability(best)}}.
        zh: 这就是一个以整条路径为类别的 softmax。最优路径 {{path(best)}} 的概率是 {{probability(best)}}。

  - title: { en: Paths compete, zh: 路径之间相互竞争 }
    setup: { <<: *toy, view: scores, scale: raw, side: best, pick: N V N, select: 1 V, light: paths-tab }
    text:
      en: |
        N V N has $e^{\text{score}} = {{exp(score(N V N))}}$ and probability {{probability(N V N)}}. It does not pass through *fans* as V, whose potential is {{psi(1 V)}}.
      zh: |
        N V N 的 $e^{\text{score}} = {{exp(score(N V N))}}$，概率是 {{probability(N V N)}}。它不经过“fans 取 V”这个结点，该结点的势函数值是 {{psi(1 V)}}。
    question:
      ask:
        en: Set that potential to 6. What happens to the probability of N V N?
        zh: 把这个值改为 6，N V N 的概率会怎样？
      change: probability(N V N)
      see:
        weights: { 'U00:fans': { V: log(6) } }
      claims: ['Z > before(Z)']
      formula: \frac{ {{before(exp(score(N V N)))}} }{ {{before(Z)}} } \;\longrightarrow\; \frac{ {{exp(score(N V N))}} }{ {{Z}} } = {{probability(N V N)}}
      explain:
        en: Its score has not moved, but its rivals' have, and $Z$ with them. A score alone says nothing about probability.
        zh: 它的得分没有变，但对手的得分变了，$Z$ 也随之变大。单看一个得分，无法知道概率。

  - title: { en: A weight of 0, zh: 权重为 0 意味着什么 }
    setup: { <<: *toy, view: scores, select: 2 V V, light: lattice }
    text:
      en: |
        The transition V→V has the weight {{weight(B V V)}}, and the lattice draws next to nothing for it. The path V V V uses it twice.
      zh: |
        转移 V→V 的权重是 {{weight(B V V)}}，网格里几乎看不到这条边。路径 V V V 要经过它两次。
    claims: ['weight(B V V) = 0']
    question:
      ask:
        en: Is V V V impossible?
        zh: 路径 V V V 被禁止了吗？
      holds: probability(V V V) = 0
      see: { pick: V V V, side: why, light: features }
      claims: ['probability(V V V) > 0']
      explain:
        en: Its probability is {{probability(V V V)}}. A weight of 0 is a potential of $e^0 = 1$, which means “no opinion”. To forbid a transition takes a weight of $-\infty$. Type −10 over this one, and the path becomes rare but stays possible.
        zh: 它的概率是 {{probability(V V V)}}。权重为 0，势函数值就是 $e^0 = 1$，意思是“不置可否”。要禁止一个转移，权重得是 $-\infty$。把这个权重改成 −10 试试：路径变得极罕见，但仍有可能。

  - title: { en: Rows need not sum to 1, zh: 每行之和不必为 1 }
    setup: { <<: *toy, panel: Weights, light: transitions }
    text:
      en: |
        The transition matrix looks like a Markov chain's, but it holds scores. Row N sums to {{transition(N N) + transition(N V)}}, or after $\exp$ to {{exp(transition(N N)) + exp(transition(N V))}}. Row V gives {{exp(transition(V N)) + exp(transition(V V))}} after $\exp$.

        N V N has probability {{probability(N V N)}}.
      zh: |
        转移矩阵看上去像马尔可夫链的转移概率表，里面放的却是得分。N 行之和是 {{transition(N N) + transition(N V)}}，取 $\exp$ 后再求和是 {{exp(transition(N N)) + exp(transition(N V))}}；V 行取 $\exp$ 后之和是 {{exp(transition(V N)) + exp(transition(V V))}}。

        N V N 的概率是 {{probability(N V N)}}。
    question:
      ask:
        en: Add 5 to all four entries. What happens to that probability?
        zh: 给四格都加上 5，这个概率会怎样？
      change: probability(N V N)
      see:
        weights: { B: { N N: 5, N V: 5 + log(3), V N: 5 + log(2), V V: 5 } }
      claims: ['logZ = before(logZ) + 10']
      explain:
        en: Every path has two edges, so every score gains 10, and $\log Z$ goes from {{before(logZ)}} to {{logZ}}. A CRF normalises once, over whole paths, and never row by row.
        zh: 每条路径都有两条边，得分都增加 10，$\log Z$ 也从 {{before(logZ)}} 变成 {{logZ}}。CRF 只在整条路径上做一次归一化，从不逐行归一化。

  - title: { en: Too many paths, zh: 路径太多了 }
    setup: { <<: *toy, view: scores, scale: raw, side: all, light: paths-tab }
    text:
      en: |
        Listing is the definition, and the best way to check anything cleverer. With {{n}} tokens it takes {{L ^ n}} paths.
      zh: |
        穷举就是定义本身，也是检验各种巧妙算法的最好办法。{{n}} 个词元只需列出 {{L ^ n}} 条路径。
    question:
      ask:
        en: Say the sentence four times over, which makes 12 tokens. How many paths are there?
        zh: 把这句话连说四遍，共 12 个词元，会有多少条路径？
      number: L ^ n
      see:
        sentence: { text: fans watch plays, repeat: 4 }
      explain:
        en: Each token multiplies the count by $L$. Twenty words with 17 parts of speech have $17^{20} \approx {{17 ^ 20}}$ paths. Yet the table's forward pass finds the same $Z$ with {{(n - 1) * L ^ 2}} products. The next lesson shows how.
        zh: 每多一个词元，路径数就乘以 $L$。20 个词、17 种词性，就有 $17^{20} \approx {{17 ^ 20}}$ 条路径。然而表中的前向算法只用 {{(n - 1) * L ^ 2}} 次乘法就得到同一个 $Z$。下一课讲它的做法。
