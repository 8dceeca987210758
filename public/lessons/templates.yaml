format: 1
title: { en: From templates to features, zh: 从模板到特征函数 }
summary: { en: 'Lines, strings and weights, on 北京欢迎你', zh: 以“北京欢迎你”看模板行、特征串与权重 }

shared:
  beijing: &beijing
    example: beijing
    show: [data, template]
    view: scores
    light: template
    hide: formula

steps:
  - title: { en: A template reads the text, zh: 模板读取文本 }
    setup: { <<: *beijing, template: 'U01:%x[0,0]', select: '3', light: [line-note, data] }
    text:
      en: |
        Scores come from **features**, and a **template** says which to make. Its lines are filled in at every token.

        The macro `%x[row,column]` copies a cell of the data. The row counts from the current token, so 0 is here and −1 is the one before. Columns count from 0. The rest of the line is copied as it stands.

        At 欢, the line makes the **feature string** `{{string(3)}}`.
      zh: |
        得分来自**特征**，而**特征模板**规定生成哪些特征。模板的每一行都会在每个词元处展开一次。

        宏 `%x[行,列]` 从数据中取一格。行号相对于当前词元：0 是当前行，−1 是上一行。列号从 0 数起。宏以外的文字原样保留。

        在“欢”处，这一行生成**特征串** `{{string(3)}}`。
    question:
      ask:
        en: Which string does `U01:%x[-1,1]` make at 欢?
        zh: 在“欢”处，`U01:%x[-1,1]` 生成哪个特征串？
      which: string(3)
      among: ['U01:京', 'U01:N', 'U01:V', 'U01:E']
      see: { template: 'U01:%x[-1,1]' }
      explain:
        en: One row up is 京, and column 1 is its part of speech. The `U01` keeps this line's strings apart from other lines'. No macro may read the last column, which is the answer.
        zh: 上一行是“京”，第 1 列是它的词性。前缀 `U01` 用来区分不同模板行生成的特征串。最后一列是答案，宏不能读取。

  - title: { en: 'Lines, strings and weights', zh: 模板行、特征串与权重 }
    setup: { <<: *beijing, template: 'U01:%x[0,1]', select: '1', light: line-note }
    text:
      en: |
        These are three different things. Over the data, this **line** makes {{strings}} distinct **strings**, one for each part of speech.

        A U string makes one **feature function** for each of the {{L}} labels. One of them is 1 where the string is `{{string(1)}}` and the label is B, and 0 everywhere else. Each function has its own **weight**, so there are {{K}}.
      zh: |
        这是三样不同的东西。这一个**模板行**在全部数据上生成 {{strings}} 个不同的**特征串**，每种词性一个。

        一个 U 特征串与 {{L}} 个标签各组成一个**特征函数**。例如其中一个函数在“特征串是 `{{string(1)}}` 且标签是 B”时取 1，否则取 0。每个函数有自己的**权重**，所以共有 {{K}} 个权重。
    question:
      ask:
        en: Let the line read the character, as `U01:%x[0,0]`. How many weights are there then?
        zh: 把这一行改成读取字本身，即 `U01:%x[0,0]`，会有多少个权重？
      number: K
      see: { template: 'U01:%x[0,0]' }
      explain:
        en: '{{lines}} line, {{strings}} strings, and {{strings}} × {{L}} = {{K}} weights. Most are for pairs that the data never shows, such as 北 with E; training makes those negative.'
        zh: '{{lines}} 个模板行，{{strings}} 个特征串，{{strings}} × {{L}} = {{K}} 个权重。其中多数组合在数据里从未出现，例如“北”与 E；训练会让这些权重变成负数。'
      claims: ['weight(U01:北 E) < 0']

  - title: { en: Weights add up to scores, zh: 得分是权重之和 }
    setup:
      example: beijing
      template: |
        U01:%x[0,0]
        U02:%x[0,1]
      untrained: true
      weights: { 'U01:京': { E: 1.5 }, 'U01:你': { E: 1 }, 'U02:N': { E: 0.5 } }
      view: scores
      select: 2 E
      side: why
      light: features
    text:
      en: |
        A node's score is the sum of the weights of the functions $f_k$ that are 1 there. With two lines, `{{string(2 1)}}` and `{{string(2 2)}}` both fire at 京. Try typing over a weight in the table.
      zh: |
        结点的得分，是在该处取 1 的各特征函数 $f_k$ 的权重之和。现在有两个模板行，“京”处激活了 `{{string(2 1)}}` 和 `{{string(2 2)}}`。不妨在表中改一个权重试试。
    formula: |
      u_i(b) &= \textstyle\sum_k w_k \, f_k(b, x, i) \\
      u_2(\text{E}) &= {{weight(U01:京 E)}} + {{weight(U02:N E)}} = {{u(2 E)}}
    question:
      ask:
        en: 你 as E scores {{u(5 E)}}. Change the weight of `U02:N` for E from {{weight(U02:N E)}} to 2. What does it score then?
        zh: “你”取 E 的得分是 {{u(5 E)}}。把 `U02:N` 对 E 的权重从 {{weight(U02:N E)}} 改为 2，这个得分变成多少？
      number: u(5 E)
      see:
        weights: { 'U02:N': { E: 2 } }
        select: 5 E
      formula: u_5(\text{E}) = {{weight(U01:你 E)}} + {{weight(U02:N E)}} = {{u(5 E)}}
      explain:
        en: One weight serves every place where its string fires, so 北 and 京 moved too. Such sharing lets a model label words that it has never seen.
        zh: 特征串在哪里激活，同一个权重就在哪里起作用，所以“北”和“京”的得分也变了。靠这种共享，模型才能标注从未见过的词。

  - title: { en: U and B count labels, zh: U 和 B 数的是标签 }
    setup: { <<: *beijing, template: 'U02:%x[0,0]:%x[1,0]', select: '1' }
    text:
      en: |
        U means unigram and B bigram, but of **labels**, not of words. This line reads two characters, as in `{{string(1)}}`, and is still a U line: {{strings}} strings × {{L}} labels = {{K}} weights.

        A B string has a weight for every pair of the previous label and this one. Those add up to the edge score $t_i(a, b)$.
      zh: |
        U 是一元（unigram），B 是二元（bigram），但数的是**标签**，不是词。这一行读取两个字，如 `{{string(1)}}`，却仍是 U 模板：{{strings}} 个特征串 × {{L}} 个标签 = {{K}} 个权重。

        B 特征串则对“前一个标签、当前标签”的每种组合各有一个权重，它们相加得到边得分 $t_i(a, b)$。
    question:
      ask:
        en: The line `B01%x[0,0]` reads one character. (The colon is optional.) How many weights does it make? Mind the first token.
        zh: 模板行 `B01%x[0,0]` 只读取一个字（冒号可以省略）。它生成多少个权重？留意第一个词元。
      number: K
      see: { template: 'B01%x[0,0]', select: '2' }
      formula: '{{strings}} \times {{L}} \times {{L}} = {{K}}'
      explain:
        en: 北 has no previous label, so B lines make nothing there. That leaves {{strings}} strings, each with $L \times L$ weights.
        zh: “北”前面没有标签，B 模板在那里不生成特征串。剩下 {{strings}} 个特征串，每个有 $L \times L$ 个权重。

  - title: { en: A bare B, zh: 单独一个 B }
    setup: { <<: *beijing, template: 'U02:%x[0,0]:%x[1,0]', select: '2' }
    text:
      en: |
        With U lines alone every edge scores 0, and each label is chosen by itself. This template has {{K}} weights.

        A line with no macro makes the same string everywhere. So a bare `B` gives one table of edge scores for all positions: the **transition matrix**. Nearly every template ends with it.
      zh: |
        只有 U 模板时，所有边的得分都是 0，各标签互不相干。眼前这个模板有 {{K}} 个权重。

        不含宏的模板行处处生成同一个特征串。所以单独一个 `B` 给出一张所有位置共用的边得分表，即**转移矩阵**。几乎每个模板都以它结尾。
    question:
      ask:
        en: Add the line `B`. How many weights are there in all?
        zh: 加上一行 `B` 之后，总共有多少个权重？
      number: K
      see:
        template: |
          U02:%x[0,0]:%x[1,0]
          B
      formula: '{{before(K)}} + {{L}} \times {{L}} = {{K}}'
      explain:
        en: One more string, and $L \times L$ more weights. The edges now have scores, drawn solid where the score is above 0 and dashed where it is below.
        zh: 多了一个特征串，也就多了 $L \times L$ 个权重。网格里的边现在有了得分：得分大于 0 的画实线，小于 0 的画虚线。

  - title: { en: Which axis is “from”?, zh: 转移矩阵怎么读 }
    setup: { example: beijing, paths: [gold], select: 4 B M, light: lattice, hide: formula }
    text:
      en: |
        This model was trained on the one path {{path(gold)}}. Training raises the weights of the transitions that it sees, and lowers the others.

        Here a transition matrix has a row for the label that an edge comes **from**, and a column for the one that it goes **to**.
      zh: |
        这个模型只在 {{path(gold)}} 这一条路径上训练过。训练会抬高见过的转移的权重，压低其余的。

        本工作台的转移矩阵中，**行**是边出发的标签（从），**列**是边到达的标签（到）。
    question:
      ask:
        en: Which entry is larger?
        zh: 哪一格更大？
      largest:
        - say: { en: 'Row B, column M', zh: B 行 M 列 }
          value: transition(B M)
        - say: { en: 'Row M, column B', zh: M 行 B 列 }
          value: transition(M B)
      see: { panel: Weights, light: transitions }
      claims: ['transition(B M) > 0', 'transition(M B) < 0']
      explain:
        en: B→M has {{transition(B M)}} and M→B has {{transition(M B)}}. Some programs store the matrix the other way round, and reading it transposed raises no error; it only swaps legal moves for illegal ones. Always check.
        zh: B→M 是 {{transition(B M)}}，M→B 是 {{transition(M B)}}。有些程序的行列正好相反。读反了不会报错，只会把合法转移当成非法的，所以一定要先确认。

  - title: { en: The ends of a sentence, zh: 句子的两端 }
    setup: { <<: *beijing, template: 'U00:%x[0,0]', select: start, light: formula, hide: [] }
    text:
      en: |
        The lattice draws *start* and *stop* nodes, but as in CRF++ there are no start or stop weights. Those edges all have potential 1.

        Yet a model ought to learn that a sentence opens with B. It can, because a macro that reads past either end gets a special cell: `_B-1`, `_B-2`, … before the sentence, and `_B+1`, … after it.
      zh: |
        网格画出了起点和终点，但与 CRF++ 一样，这里没有起始权重和终止权重，那些边的势函数值都是 1。

        可是模型理应学到“句子以 B 开头”。办法是：宏越过句子两端时会读到特殊的值，句首之前是 `_B-1`、`_B-2`……，句尾之后是 `_B+1`……
    question:
      ask:
        en: Use the line `U00:%x[-1,0]`. After training, which label has the largest weight for `U00:_B-1`?
        zh: 改用模板行 `U00:%x[-1,0]`。训练之后，`U00:_B-1` 对哪个标签的权重最大？
      largest:
        - { say: B, value: weight(U00:_B-1 B) }
        - { say: E, value: weight(U00:_B-1 E) }
        - { say: M, value: weight(U00:_B-1 M) }
      see: { template: 'U00:%x[-1,0]', select: 1 B, light: line-note }
      explain:
        en: That string fires only at the first token, so its weight for B, {{weight(U00:_B-1 B)}}, does the job of a start weight.
        zh: 这个特征串只在第一个词元处激活，所以它对 B 的权重 {{weight(U00:_B-1 B)}} 正好起到起始权重的作用。
