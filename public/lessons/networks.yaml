format: 1
title: { en: A CRF on top of a network, zh: 神经网络之上的 CRF }
summary: { en: BiLSTM-CRF, zh: BiLSTM-CRF }

shared:
  network: &network
    example: segmentation
    settings: { model: bilstm, hidden: 16, epochs: 8 }
    sentence: { text: 我们喜欢学习 }
  outside: &outside # The scores are made up, in the order B-LOC, I-LOC, O.
    data: |
      in 0 0 3 O
      New 1 0 1.5 B-LOC
      York 1 2 0 I-LOC

      to 0 0 3 O
      San 2 0 1 B-LOC
      Diego 0 2 0 I-LOC

      from 0 0 3 O
      Hong 2 1 0 B-LOC
      Kong 1 2 0 I-LOC
      today 0 0 2 O

      near 0 0 2 O
      Paris 2 1 0 B-LOC
    settings: { model: scores-crf }

steps:
  - title: { en: Scores from a network, zh: 由神经网络给出得分 }
    setup: { <<: *network, view: scores, select: 2 E, light: lattice }
    text:
      en: |
        The lattice does not care where its scores come from. A **BiLSTM** reads the sentence in both directions and puts out $L$ numbers at each token. Those are the $u_i(b)$, and nobody writes a template.

        The simplest tagger takes a softmax of each column. That is a lattice whose edges all score {{t(2 B E)}}.
      zh: |
        网格并不关心得分从哪里来。**BiLSTM** 从两个方向读句子，在每个词元处输出 $L$ 个数，它们就是 $u_i(b)$，不再需要人来写模板。

        最简单的标注器对每一列做 softmax，这相当于所有边得分都是 {{t(2 B E)}} 的网格。
    question:
      ask:
        en: The second character is E with probability {{marginal(2 E)}}. Pin the first to S, a word by itself. What happens to that probability?
        zh: 第二个字是 E 的概率为 {{marginal(2 E)}}。把第一个字固定为 S（单字成词），这个概率会怎样？
      change: marginal(2 E)
      see: { view: marginals, pins: [1 S] }
      claims: ['marginal(2 E) = before(marginal(2 E))']
      explain:
        en: S E makes no sense, yet nothing moves. The network sees all the *characters*, but no label sees another *label*.
        zh: S 后面接 E 毫无道理，概率却纹丝不动。网络看得到所有的**字**，但各个**标签**互相看不见。

  - title: { en: Impossible neighbours, zh: 不可能的相邻标签 }
    setup: { <<: *network, panel: Evaluate, light: scores }
    text:
      en: |
        In B/M/E/S, a word once opened must be closed. So B and M cannot be followed by B or S, and E and S cannot be followed by M or E. In BIO, `I-X` may follow only `B-X` or `I-X`.

        A **BiLSTM-CRF** adds one transition matrix, the same for all inputs, and decodes by Viterbi.
      zh: |
        在 B/M/E/S 标注中，词开了头就必须收尾：B、M 之后不能是 B 或 S；E、S 之后不能是 M 或 E。在 BIO 标注中，`I-X` 只能跟在 `B-X` 或 `I-X` 之后。

        **BiLSTM-CRF** 增加一个对所有输入都相同的转移矩阵，并用维特比算法解码。
    question:
      ask:
        en: The plain BiLSTM makes {{illegal}} illegal transitions on the test data. Add the CRF layer. What happens to that number?
        zh: 单纯的 BiLSTM 在测试集上产生了 {{illegal}} 个非法转移。加上 CRF 层，这个数会怎样？
      change: illegal
      see:
        settings: { model: bilstm-crf }
      claims: ['illegal < before(illegal) / 2']
      explain:
        en: It goes from {{before(illegal)}} to {{illegal}}, thanks to just {{L * L}} transition weights. Span F1 goes from {{before(f1) %}} to {{f1 %}}.
        zh: 从 {{before(illegal)}} 个变为 {{illegal}} 个，靠的只是 {{L * L}} 个转移权重。片段 F1 从 {{before(f1) %}} 变为 {{f1 %}}。

  - title: { en: Training end to end, zh: 端到端训练 }
    setup:
      <<: *network
      settings: { model: bilstm-crf, hidden: 16, epochs: 2 }
      sentence: { text: 我/B 们/E 喜/B 欢/E }
      paths: [gold]
      select: 3 B
      light: lattice
    text:
      en: |
        The loss is still $\log Z - \text{score}(\text{gold})$. A node's score acts like the weight of a feature that fires at that node alone, so its gradient is again expected minus observed.

        Back-propagation carries that into the network. This one has had only two epochs.
      zh: |
        损失仍然是 $\log Z - \text{score}(\text{gold})$。一个结点的得分，就像一个只在该结点激活的特征的权重，所以它的梯度同样是期望计数减去经验计数。

        反向传播再把这个梯度传入网络。眼前的网络只训练了两轮。
    question:
      ask:
        en: 喜 is B with probability {{marginal(3 B)}}, and B is its gold label. What is $\partial \, \text{loss} / \partial u_3(\text{B})$?
        zh: “喜”是 B 的概率为 {{marginal(3 B)}}，而 B 正是标准答案。$\partial \, \text{loss} / \partial u_3(\text{B})$ 是多少？
      number: marginal(3 B) - 1
      within: 0.01
      see: { view: gradient }
      formula: \frac{\partial \, \text{loss}}{\partial u_i(b)} = P(y_i = b \mid x) - [\,b \text{ is gold}\,]
      explain:
        en: A softmax has the same gradient. The difference is that $P$ now comes from forward-backward, so the network need not learn what the transitions already know.
        zh: softmax 的梯度也是这个形式。区别在于这里的 $P$ 来自前向后向算法，转移矩阵已经知道的事，网络就不必再学。

  - title: { en: On top of any network, zh: 接在任意网络之上 }
    setup:
      {
        <<: *outside,
        untrained: true,
        view: scores,
        paths: [viterbi],
        show: [data],
        select: 2 B-LOC,
        light: data,
      }
    text:
      en: |
        A network that is already trained, such as BERT, can stay as it is. Write its $L$ scores as columns of the data, and learn only the {{K}} transitions.

        With these made-up scores and no transitions yet, “in New York” comes out as {{path(best)}}, which is illegal.
      zh: |
        已经训练好的网络（比如 BERT）可以原封不动：把它的 $L$ 个得分写成数据中的几列，只学习 {{K}} 个转移权重。

        这里的得分是虚构的。还没有转移权重时，“in New York”被标成 {{path(best)}}，这是非法的。
    claims: ["path(own) = 'O O I-LOC'"]
    question:
      ask:
        en: Learn the transitions from these four phrases. What label does *New* get?
        zh: 用这四个短语学习转移权重之后，New 会得到什么标签？
      which: label(2)
      see: { untrained: false, light: lattice }
      claims: ["label(2) = 'B-LOC'", 'transition(O I-LOC) < 0']
      explain:
        en: O→I-LOC now scores {{t(3 O I-LOC)}} and B-LOC→I-LOC {{t(3 B-LOC I-LOC)}}. So the network's confidence about *York* mends its doubt about *New*.
        zh: 现在 O→I-LOC 的得分是 {{t(3 O I-LOC)}}，B-LOC→I-LOC 是 {{t(3 B-LOC I-LOC)}}。网络对 York 的把握，纠正了它对 New 的犹豫。

  - title: { en: Unlikely is not forbidden, zh: 不太可能不等于禁止 }
    setup: { <<: *outside, pick: O O I-LOC, side: whatIf, light: legal-only }
    text:
      en: |
        Learned transitions are finite, so they only discourage. The illegal path O O I-LOC still has probability {{probability(O O I-LOC)}}, and a confident enough network could make it win.

        To be certain, set the illegal transitions to $-\infty$ when decoding.
      zh: |
        学到的转移权重是有限值，只能起抑制作用。非法路径 O O I-LOC 仍有 {{probability(O O I-LOC)}} 的概率；网络足够自信时，它甚至可能胜出。

        要万无一失，就在解码时把非法转移的得分设为 $-\infty$。
    question:
      ask:
        en: The gold path has probability {{probability(gold)}}. Forbid the illegal transitions. What happens to it?
        zh: 标准答案路径的概率是 {{probability(gold)}}。禁止非法转移之后，它会怎样？
      change: probability(gold)
      see: { legalOnly: true, pick: gold }
      claims: ['probability(O O I-LOC) = 0']
      explain:
        en: It becomes {{probability(gold)}}. The illegal paths leave $Z$, and the legal ones share what they had. Templates or network, a CRF is always scores on a lattice, one $Z$, and dynamic programming.
        zh: 变为 {{probability(gold)}}。非法路径退出了 $Z$，它们的概率由合法路径分得。无论得分来自模板还是网络，CRF 始终是这三样东西：网格上的得分、一个 $Z$，以及动态规划。
