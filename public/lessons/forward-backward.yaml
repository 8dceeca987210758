format: 1
title: { en: Forward and backward, zh: 前向与后向算法 }
summary: { en: 'Z and marginals without listing; why logs', zh: 不穷举也能求 Z 与边缘概率；为什么取对数 }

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
  - title: { en: The forward pass, zh: 前向算法 }
    setup: { <<: *toy, view: alpha, frame: 3, light: player }
    text:
      en: |
        Paths share their beginnings, so sum each beginning once. $\alpha_i(b)$ is the total of all ways to reach label $b$ at token $i$. It starts as $\alpha_1(b) = \Psi_1(b)$, and each column needs only the one before.
      zh: |
        许多路径的开头相同，相同的部分只需算一次。$\alpha_i(b)$ 是到达“第 $i$ 个词元取标签 $b$”的所有走法之和。初值是 $\alpha_1(b) = \Psi_1(b)$，此后每一列只用到前一列。
    formula: |
      \alpha_i(b) &= \textstyle\sum_a \alpha_{i-1}(a) \, \Psi_i(a, b) \\
      \alpha_2(\text{N}) &= {{alpha(1 N)}} \times {{psi(2 N N)}} + {{alpha(1 V)}} \times {{psi(2 V N)}} = {{alpha(2 N)}}
    question:
      ask:
        en: $\Psi_2(\text{N}, \text{V}) = {{psi(2 N V)}}$ and $\Psi_2(\text{V}, \text{V}) = {{psi(2 V V)}}$. What is $\alpha_2(\text{V})$?
        zh: 已知 $\Psi_2(\text{N}, \text{V}) = {{psi(2 N V)}}$，$\Psi_2(\text{V}, \text{V}) = {{psi(2 V V)}}$。$\alpha_2(\text{V})$ 是多少？
      number: alpha(2 V)
      see: { frame: 4 }
      formula: '{{alpha(1 N)}} \times {{psi(2 N V)}} + {{alpha(1 V)}} \times {{psi(2 V V)}} = {{alpha(2 V)}}'
      explain:
        en: Each alpha on the left, times the potential that leads here. Press Play under the lattice to see the rest.
        zh: 左边一列的每个 α，乘以通向这里的势函数值，再相加。点击网格下方的“播放”可以看完其余各步。

  - title: { en: Z from the last column, zh: 由最后一列得到 Z }
    setup: { <<: *toy, view: alpha, frame: 6, light: lattice }
    text:
      en: |
        The pass has reached the last token. $\alpha_3(\text{N}) = {{alpha(3 N)}}$ sums the whole paths that end in N, and $\alpha_3(\text{V}) = {{alpha(3 V)}}$ those that end in V.
      zh: |
        递推到了最后一个词元。$\alpha_3(\text{N}) = {{alpha(3 N)}}$ 是所有以 N 结尾的完整路径之和，$\alpha_3(\text{V}) = {{alpha(3 V)}}$ 是以 V 结尾的。
    question:
      ask: { en: 'What is $Z$?', zh: $Z$ 是多少？ }
      number: Z
      see: { frame: 7, side: all, light: paths-tab }
      formula: Z = \textstyle\sum_b \alpha_n(b) = {{alpha(3 N)}} + {{alpha(3 V)}} = {{Z}}
      explain:
        en: Listing gives the same. (The stray last digits come from 32-bit weights.) But a column costs only $L^2$ products, so the pass costs about $nL^2$, not $L^n$. Twice the tokens take twice the time.
        zh: 与穷举的结果完全相同（末几位是 32 位权重的舍入误差）。但每列只需 $L^2$ 次乘法，总代价约为 $nL^2$，而不是 $L^n$。句长加倍，时间也只是加倍。

  - title: { en: The backward pass, zh: 后向算法 }
    setup: { <<: *toy, view: beta, frame: 3, light: player }
    text:
      en: |
        The same idea from the right. $\beta_i(a)$ is the total of all ways to *finish* from label $a$ at token $i$. At the last token nothing is left, so $\beta_n(a) = 1$.
      zh: |
        同样的思路，改为从右往左。$\beta_i(a)$ 是从“第 $i$ 个词元取标签 $a$”出发**走完**全句的所有走法之和。最后一个词元之后不再有因子可乘，所以 $\beta_n(a) = 1$。
    formula: |
      \beta_{i-1}(a) &= \textstyle\sum_b \Psi_i(a, b) \, \beta_i(b) \\
      \beta_2(\text{N}) &= {{psi(3 N N)}} \times {{beta(3 N)}} + {{psi(3 N V)}} \times {{beta(3 V)}} = {{beta(2 N)}}
    question:
      ask:
        en: $\Psi_3(\text{V}, \text{N}) = {{psi(3 V N)}}$ and $\Psi_3(\text{V}, \text{V}) = {{psi(3 V V)}}$. What is $\beta_2(\text{V})$?
        zh: 已知 $\Psi_3(\text{V}, \text{N}) = {{psi(3 V N)}}$，$\Psi_3(\text{V}, \text{V}) = {{psi(3 V V)}}$。$\beta_2(\text{V})$ 是多少？
      number: beta(2 V)
      see: { frame: 4 }
      formula: '{{psi(3 V N)}} \times {{beta(3 N)}} + {{psi(3 V V)}} \times {{beta(3 V)}} = {{beta(2 V)}}'
      explain:
        en: Beta leaves out the node's own potential, which alpha already has. CRF++ puts it in both, and divides it out later.
        zh: β 不含结点自身的势函数值，因为 α 里已经有了。CRF++ 的 β 则包含它，之后再除掉一次。

  - title: { en: Marginals, zh: 边缘概率 }
    setup: { <<: *toy, view: beta, select: 2 V, light: view }
    text:
      en: |
        A path through a node is a way in followed by a way out. So $\alpha \times \beta$ totals all the paths through it, and its share of $Z$ is the node's **marginal** probability.
      zh: |
        经过某个结点的路径，由一段“走进来”和一段“走出去”拼成。所以 $\alpha \times \beta$ 是经过它的所有路径之和，除以 $Z$ 就是该结点的**边缘概率**。
    formula: P(y_i = b \mid x) = \alpha_i(b) \, \beta_i(b) \,/\, Z
    question:
      ask:
        en: $\alpha_2(\text{V}) = {{alpha(2 V)}}$, $\beta_2(\text{V}) = {{beta(2 V)}}$ and $Z = {{Z}}$. How probable is it that *watch* is V?
        zh: $\alpha_2(\text{V}) = {{alpha(2 V)}}$，$\beta_2(\text{V}) = {{beta(2 V)}}$，$Z = {{Z}}$。watch 是 V 的概率是多少？
      number: marginal(2 V)
      see: { view: marginals }
      formula: |
        i = 1&: \; {{alpha(1 N)}} \times {{beta(1 N)}} + {{alpha(1 V)}} \times {{beta(1 V)}} = {{alpha(1 N) * beta(1 N) + alpha(1 V) * beta(1 V)}} \\
        i = 2&: \; {{alpha(2 N)}} \times {{beta(2 N)}} + {{alpha(2 V)}} \times {{beta(2 V)}} = {{alpha(2 N) * beta(2 N) + alpha(2 V) * beta(2 V)}}
      explain:
        en: Every path crosses every column once, so $\sum_b \alpha_i(b) \, \beta_i(b)$ is $Z$ at every $i$. That is a good test of your own code.
        zh: 每条路径恰好穿过每一列一次，所以无论 $i$ 取几，$\sum_b \alpha_i(b) \, \beta_i(b)$ 都等于 $Z$。自己写代码时可以用它来检验。

  - title: { en: Two labels at once, zh: 两个标签同时成立 }
    setup: { <<: *toy, select: 1 N, light: lattice }
    text:
      en: |
        *fans* is N with probability {{marginal(1 N)}}, and *watch* is V with probability {{marginal(2 V)}}. The product of the two is {{marginal(1 N) * marginal(2 V)}}.

        A name or a phrase spans several tokens, so we often want the probability that several labels hold together.
      zh: |
        fans 是 N 的概率为 {{marginal(1 N)}}，watch 是 V 的概率为 {{marginal(2 V)}}，两者之积是 {{marginal(1 N) * marginal(2 V)}}。

        人名、短语往往跨越几个词元，所以我们常常想知道几个标签同时成立的概率。
    question:
      ask:
        en: Is that product the probability that *fans* is N and *watch* is V?
        zh: 这个乘积就是“fans 是 N 且 watch 是 V”的概率吗？
      holds: span(1 N V) = marginal(1 N) * marginal(2 V)
      see: { span: 1 N V, select: 2 N V, side: whatIf, light: span }
      claims: ['span(1 N V) > marginal(1 N) * marginal(2 V)']
      formula: |
        P(a, b) &= \alpha_{i-1}(a) \, \Psi_i(a, b) \, \beta_i(b) \,/\, Z \\
        &= {{alpha(1 N)}} \times {{psi(2 N V)}} \times {{beta(2 V)}} \,/\, {{Z}} = {{marginal(2 N V)}}
      explain:
        en: Multiplying would need the labels to be independent, and these two favour each other. The **edge marginal** is the way in, the edge, and the way out. A longer span has more $\Psi$ in the middle.
        zh: 只有相互独立才能直接相乘，而这两个标签彼此促进。**边的边缘概率**由三段组成：走进来、这条边、走出去。片段更长时，中间多乘几个 $\Psi$ 即可。

  - title: { en: A long sentence, zh: 句子很长的时候 }
    setup: { <<: *toy, view: alpha, light: scale }
    text:
      en: |
        Alpha grows several times larger at each token: after {{n}} of them, $Z = {{Z}}$. With small potentials, such as an HMM's probabilities, it shrinks toward 0 instead.

        A 64-bit float holds numbers up to about $1.8 \times 10^{308}$, and a 32-bit one up to $3.4 \times 10^{38}$.
      zh: |
        每过一个词元，α 就增大好几倍：{{n}} 个词元之后 $Z = {{Z}}$。若势函数值很小（如 HMM 中的概率），它则会迅速趋近于 0。

        64 位浮点数最大约为 $1.8 \times 10^{308}$，32 位的约为 $3.4 \times 10^{38}$。
    question:
      ask:
        en: Repeat the sentence until it is a page of 450 tokens. Does $Z$ still fit in a 64-bit float?
        zh: 把这句话重复成 450 个词元，大约一页纸。$Z$ 还能放进 64 位浮点数吗？
      holds: overflow = 0
      see:
        sentence: { text: fans watch plays, repeat: 150 }
        select: 450 N
        light: lattice
      claims: ['overflow > 0']
      explain:
        en: $Z$ is about $10^{ {{round(logZ / log(10))}} }$. Plain arithmetic reaches infinity at token {{overflow}}, and every marginal becomes $\infty / \infty$. The underlined values are those that no float can hold. Logs are not a detail.
        zh: $Z$ 约为 $10^{ {{round(logZ / log(10))}} }$。直接连乘，到第 {{overflow}} 个词元就成了无穷大，所有边缘概率都变成 $\infty / \infty$。带下划线的数都是浮点数放不下的。取对数绝不是细枝末节。

  - title: { en: Adding in log space, zh: 在对数空间里做加法 }
    setup:
      <<: *toy
      sentence: { text: fans }
      weights: { 'U00:fans': { N: 1000, V: 1000 } }
      view: alpha
      scale: log
      frame: 2
      light: scale
    text:
      en: |
        So keep $\log \alpha$. Products become sums. For a sum of alphas, take out the largest log, $m$, so that nothing large is ever exponentiated. This is **log-sum-exp**:
      zh: |
        所以改存 $\log \alpha$，乘法就变成了加法。要对几个 α 求和时，先提出最大的对数 $m$，这样就不必对很大的数取指数。这个技巧叫 **log-sum-exp**：
    formula: \textstyle\log \sum_b e^{s_b} = m + \log \sum_b e^{s_b - m}
    question:
      ask:
        en: Here one token has $\log \alpha$ of {{logAlpha(1 N)}} and {{logAlpha(1 V)}}, and $e^{1000}$ overflows. What is $\log Z$, to two decimals? Logs are natural.
        zh: 这里只有一个词元，两个 $\log \alpha$ 是 {{logAlpha(1 N)}} 和 {{logAlpha(1 V)}}，而 $e^{1000}$ 会溢出。$\log Z$ 是多少？取自然对数，保留两位小数。
      number: logZ
      within: 0.01
      see: { frame: 3 }
      formula: 1000 + \log(e^{ {{logAlpha(1 N) - 1000}} } + e^{ {{logAlpha(1 V) - 1000}} }) = {{logZ}}
      explain:
        en: The other cure is to divide each column by its total and keep the logs of those totals. The **Normalised** scale shows such columns. For practice by hand, see the **Exercises** tab.
        zh: 另一种办法是把每一列除以该列之和，只记下这些和的对数。**归一化**刻度显示的就是这样的列。想动手多算几题，可以打开**练习**。
