format: 1
title: { en: Viterbi and beam search, zh: 维特比算法与束搜索 }
summary: { en: Finding the best path, zh: 寻找最优路径 }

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
  scored: &scored
    <<: *toy
    weights:
      U00:fans: { N: 2, V: 1 }
      U00:watch: { N: 3, V: 1 }
      U00:plays: { N: 3, V: 1 }
      B: { N V: 2, V N: 2, V V: -1 }
  trap: &trap
    data: |
      plays N
      bore V
      fans N
    untrained: true
    weights:
      U00:plays: { N: 1, V: 2 }
      U00:bore: { V: 4 }
      U00:fans: { N: 1 }
      B: { N V: 2, V N: 2, V V: -1 }

steps:
  - title: { en: The best path, zh: 最优路径 }
    setup: { <<: *scored, view: scores, select: 1 N, paths: [viterbi], light: lattice }
    text:
      en: |
        To tag a sentence is to find the path with the highest score. $Z$ is the same for all paths, so it plays no part.

        The nodes show scores. A change of label adds {{t(2 N V)}}, N→N adds {{t(2 N N)}}, and V→V adds {{t(2 V V)}}. Each word's own favourite gives {{path(own)}}, scoring {{score(own)}}. The best path, {{path(best)}}, scores {{score(best)}}.
      zh: |
        标注一个句子，就是找出得分最高的路径。$Z$ 对所有路径都一样，所以用不着它。

        结点上显示的是得分。换一个标签加 {{t(2 N V)}} 分，N→N 加 {{t(2 N N)}} 分，V→V 加 {{t(2 V V)}} 分。每个词各取所好得到 {{path(own)}}，共 {{score(own)}} 分；最优路径 {{path(best)}} 则有 {{score(best)}} 分。
    claims: ['t(2 N V) = t(2 V N)']
    question:
      ask:
        en: Change only the *last* word, so that *plays* scores 6 as V. What label does the *first* word get?
        zh: 只改**最后**一个词，让 plays 取 V 得 6 分。**第一个**词会得到什么标签？
      which: label(1)
      see:
        weights: { 'U00:plays': { V: 6 } }
      claims: ["label(1) = 'V'", 'u(1 N) > u(1 V)']
      explain:
        en: '{{path(best)}} scores {{score(best)}}, and N N V only {{score(N N V)}}. The weights of *fans* itself still prefer N, but they do not decide its label. No choice is safe until the end is seen.'
        zh: '{{path(best)}} 得 {{score(best)}} 分，N N V 只有 {{score(N N V)}} 分。fans 自己的权重依然偏向 N，却决定不了它的标签。没看到句尾，任何选择都不保险。'

  - title: { en: Max in place of sum, zh: 把求和换成取最大 }
    setup: { <<: *scored, view: viterbi, frame: 3, light: player }
    text:
      en: |
        The **Viterbi algorithm** puts off every choice. $\delta_i(b)$ is the best score of any way to reach label $b$ at token $i$, starting from $\delta_1(b) = u_1(b)$. It is the forward pass with max in place of sum, and also costs $nL^2$.
      zh: |
        **维特比算法**把所有选择都推迟到最后。$\delta_i(b)$ 是到达“第 $i$ 个词元取标签 $b$”的各种走法中的最高得分，初值为 $\delta_1(b) = u_1(b)$。它就是把前向算法的求和换成取最大，代价同样是 $nL^2$。
    formula: |
      \delta_i(b) &= \max_a \, [\delta_{i-1}(a) + t_i(a, b)] + u_i(b) \\
      \delta_2(\text{N}) &= \max \, [{{delta(1 N)}} + {{t(2 N N)}}, \; {{delta(1 V)}} + {{t(2 V N)}}] + {{u(2 N)}} = {{delta(2 N)}}
    question:
      ask:
        en: N→V scores {{t(2 N V)}}, V→V scores {{t(2 V V)}}, and $u_2(\text{V}) = {{u(2 V)}}$. What is $\delta_2(\text{V})$?
        zh: N→V 得 {{t(2 N V)}} 分，V→V 得 {{t(2 V V)}} 分，$u_2(\text{V}) = {{u(2 V)}}$。$\delta_2(\text{V})$ 是多少？
      number: delta(2 V)
      see: { frame: 4 }
      explain:
        en: The best way in is from {{backPointer(2 V)}}. The other can be forgotten, since whatever follows adds the same to both.
        zh: 最好的走法来自 {{backPointer(2 V)}}。另一种走法可以丢掉，因为无论后面怎么走，两者加的分都一样。

  - title: { en: Back-pointers, zh: 回溯指针 }
    setup: { <<: *scored, view: viterbi, frame: 4, paths: [viterbi], light: player }
    text:
      en: |
        Each node also notes which previous label won: its **back-pointer** $\psi_i(b)$, not to be confused with the potential $\Psi$. Ties go to the first label in byte order. At the end, take the best node of the last column and follow the pointers back.
      zh: |
        每个结点还要记下是哪个前驱标签胜出，这就是**回溯指针** $\psi_i(b)$（注意不是势函数 $\Psi$）。得分相同时，取字节序靠前的标签。最后从末列得分最高的结点出发，沿指针往回走。
    formula: \psi_i(b) = \arg\max_a \, [\delta_{i-1}(a) + t_i(a, b)]
    question:
      ask:
        en: $\delta_2(\text{N}) = {{delta(2 N)}}$ and $\delta_2(\text{V}) = {{delta(2 V)}}$. N→N scores {{t(3 N N)}} and V→N scores {{t(3 V N)}}. Where does *plays* as N point back to?
        zh: $\delta_2(\text{N}) = {{delta(2 N)}}$，$\delta_2(\text{V}) = {{delta(2 V)}}$。N→N 得 {{t(3 N N)}} 分，V→N 得 {{t(3 V N)}} 分。“plays 取 N”的回溯指针指向哪个标签？
      which: backPointer(3 N)
      see: { frame: null, select: 3 N }
      explain:
        en: The pointers spell out {{path(best)}}, with score {{score(best)}}. That is exactly the best of all {{L ^ n}} paths. The **N-best** view shows the runners-up.
        zh: 沿指针得到 {{path(best)}}，得分 {{score(best)}}，恰好是全部 {{L ^ n}} 条路径中最好的。**N-best** 视图会列出紧随其后的几条。

  - title: { en: 'Best path, or best labels?', zh: 最优路径还是逐位置最优？ }
    setup:
      data: |
        大 S
        学 B
        生 E

        大 B
        学 M
        生 E
      untrained: true
      weights:
        U00:大: { E: log(0), M: log(0) }
        U00:学: { B: log(4), E: log(3), M: log(3), S: log(0) }
        U00:生: { B: log(0), M: log(0) }
        B:
          {
            B B: log(0),
            B S: log(0),
            M B: log(0),
            M S: log(0),
            E M: log(0),
            E E: log(0),
            S M: log(0),
            S E: log(0),
          }
      paths: [viterbi]
      side: best
      light: path-toggles
    text:
      en: |
        With **S** for a single-character word, this model allows three ways to cut 大学生, “university student”:

        - 大 / 学生, S B E: {{probability(S B E)}}
        - 大学 / 生, B E S: {{probability(B E S)}}
        - 大学生, B M E: {{probability(B M E)}}

        Instead of Viterbi, we could take the label with the largest marginal at each position.
      zh: |
        用 **S** 表示单字成词。这个模型允许“大学生”有三种切法：

        - 大 / 学生，S B E：{{probability(S B E)}}
        - 大学 / 生，B E S：{{probability(B E S)}}
        - 大学生，B M E：{{probability(B M E)}}

        不用维特比算法，也可以在每个位置各取边缘概率最大的标签。
    question:
      ask:
        en: What is the probability of the path that this gives?
        zh: 这样得到的路径，概率是多少？
      number: probability(positions)
      see: { paths: [viterbi, positions] }
      claims: ["path(positions) = 'B B E'", 'probability(positions) = 0']
      explain:
        en: It gives {{path(positions)}}, and B B is impossible. The first B owes its {{marginal(1 B)}} to two paths, and the second its {{marginal(2 B)}} to the third. If the model is true, marginals get the most tokens right, and Viterbi the most whole sentences.
        zh: 得到的是 {{path(positions)}}，而 B B 根本不可能出现。第一个 B 的 {{marginal(1 B)}} 来自两条路径，第二个 B 的 {{marginal(2 B)}} 来自另一条。若模型无误，逐位置最优标对的词元最多，维特比全对的句子最多。

  - title: { en: Beam search, zh: 束搜索 }
    setup: { <<: *trap, view: scores, beamWidth: 1, select: 1 V, light: lattice, hide: caption }
    text:
      en: |
        With very many labels, even $nL^2$ is slow. **Beam search** keeps only the $k$ best partial paths at each token, and costs $nkL$. With $k = 1$ it is greedy.

        The nodes show the scores for “plays bore fans”. N→V and V→N score {{t(2 N V)}}, and V→V scores {{t(2 V V)}}.
      zh: |
        标签非常多时，连 $nL^2$ 也嫌慢。**束搜索**在每个词元处只保留最好的 $k$ 条部分路径，代价是 $nkL$。$k = 1$ 就是贪心。

        结点上是“plays bore fans”（戏让戏迷厌烦）的得分。N→V 和 V→N 各得 {{t(2 N V)}} 分，V→V 得 {{t(2 V V)}} 分。
    claims: ['t(2 N V) = t(2 V N)']
    question:
      ask:
        en: Does a beam of width {{beamWidth}} find the best path?
        zh: 束宽为 {{beamWidth}} 时，能找到最优路径吗？
      holds: score(beam) = score(best)
      see: { view: beam, paths: [viterbi], select: 2 V, light: beam-width, hide: [] }
      claims: ['score(beam) < score(best)']
      explain:
        en: It finds {{path(beam)}}, scoring {{score(beam)}}, but {{path(best)}} scores {{score(best)}}. That path was behind at the first token, where the **!** is, and a dropped path never comes back. Try the slider.
        zh: 它找到的是 {{path(beam)}}，得 {{score(beam)}} 分，而 {{path(best)}} 有 {{score(best)}} 分。后者在第一个词元（标 **!** 处）暂时落后，一旦被剪掉就再也回不来了。拖动滑块试试。

  - title: { en: A wider beam, zh: 加大束宽 }
    setup:
      data: |
        watch V
        fans N
        cheer V
      untrained: true
      weights:
        U00:watch: { V: 2 }
        U00:fans: { V: 4 }
        U00:cheer: { V: 6 }
        B: { N V: 2, V N: 2, V V: -1 }
      view: scores
      beamWidth: 2
      select: 2 V
      light: lattice
      hide: caption
    text:
      en: |
        A wider beam keeps paths that look worse for now, in case they recover.

        Here is a new sentence. N→V and V→N score {{t(2 N V)}}, and V→V scores {{t(2 V V)}}. The beam's width is {{beamWidth}}, and there are {{L}} labels. So it keeps as many paths as Viterbi does, at the same cost.
      zh: |
        束更宽，就能留下眼前看来较差的路径，给它们翻盘的机会。

        现在换一个句子。N→V 和 V→N 各得 {{t(2 N V)}} 分，V→V 得 {{t(2 V V)}} 分。束宽是 {{beamWidth}}，标签有 {{L}} 个，所以它保留的路径条数与维特比算法相同，代价也相同。
    claims: ['beamWidth = L', 't(2 N V) = t(2 V N)']
    question:
      ask:
        en: Does it find the best path, as Viterbi would?
        zh: 它能像维特比算法那样找到最优路径吗？
      holds: score(beam) = score(best)
      see: { view: beam, paths: [viterbi], select: 2 N, light: beam-width, hide: [] }
      claims: ['score(beam) < score(best)']
      explain:
        en: It finds {{path(beam)}}, scoring {{score(beam)}}, and misses {{path(best)}}, scoring {{score(best)}}. At *fans*, both of its places went to paths that end in V. Viterbi keeps the best path *for each label*, which is why it is exact.
        zh: 它找到 {{path(beam)}}（{{score(beam)}} 分），错过了 {{path(best)}}（{{score(best)}} 分）。在 fans 处，两个名额都被以 V 结尾的路径占了。维特比算法为**每个标签**各留一条最好的，所以是精确的。
