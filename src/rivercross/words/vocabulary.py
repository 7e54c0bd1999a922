"""The words that answers to any puzzle are written in, by the part that they play.

Entries are separated by spaces. In an entry, `_` joins the words of a phrase, and a final `+` adds the
regular endings: `row+` is row, rows, rowed and rowing. The longest entry that fits wins.
"""

from enum import IntEnum, auto


class Tag(IntEnum):  # hashes far faster than a plain Enum
    UNKNOWN = auto()
    FILLER = auto()  # changes no move

    # What joins and parts clauses, from the tightest
    AND = auto()
    COMMA = auto()
    COLON = auto()
    THEN = auto()
    BUT = auto()
    AFTERWARDS = auto()  # follows the clause that comes first
    BAR = auto()
    OPEN = auto()
    CLOSE = auto()
    ASIDE = auto()  # a number in brackets after a pour

    # Who and how many
    NAME = auto()
    ROLE = auto()
    NUMBER = auto()
    ORDINAL = auto()
    UNIT = auto()
    QUANTITY = auto()  # a number with its unit
    MEASURE = auto()  # a Chinese measure word
    RANK = auto()
    A = auto()
    THE = auto()
    OWN = auto()
    ALL = auto()
    BOTH = auto()
    EACH = auto()
    OTHER = auto()
    PERSON = auto()
    EVERYONE = auto()
    HE = auto()
    IT = auto()
    THEY = auto()

    # Where
    PLACE = auto()
    FROM = auto()
    TO = auto()
    AT = auto()
    ARROW = auto()
    OVER = auto()
    BACK = auto()

    # Crossing
    GO = auto()
    CARRY = auto()  # whoever does it is aboard
    SEND = auto()  # whoever does it is not
    WITH = auto()
    ALONG = auto()
    ALONE = auto()
    BOARD = auto()
    LAND = auto()
    LEAVE = auto()
    FETCH = auto()
    BOAT = auto()

    # Pouring
    POUR = auto()
    FILL = auto()
    EMPTY = auto()
    VESSEL = auto()
    WATER = auto()
    TAP = auto()
    DRAIN = auto()

    # Talk about the moves
    STEP = auto()
    NEXT = auto()
    IS = auto()  # may make a passive
    EQUALS = auto()
    STATE = auto()
    COST = auto()
    GOAL = auto()
    RULE = auto()
    MUST = auto()
    NOT = auto()
    IF = auto()
    OR = auto()
    BECAUSE = auto()
    LEAVING = auto()  # opens a remark on the clause before it
    HEDGE = auto()
    REPEAT = auto()
    RETRACT = auto()
    ALTERNATIVE = auto()

    # Talk about whether there is a solution
    NO_SOLUTION = auto()
    IMPOSSIBLE = auto()
    SOLVABLE = auto()
    UNSURE = auto()
    PROVISO = auto()  # narrows a claim: "in fewer moves"


WORDS = {
    Tag.FILLER: """
        slowly gently promptly swiftly once_more at_once_more of_course obviously simply for_the_final_time
        one_last_time one_final_time a_second_time a_third_time for_the_last_time for_the_second_time
        for_a_second_time the_second_time second_time of again also too together just safely carefully
        quickly straight directly immediately right_away all_right okay ok please let let's lets will shall
        do does did there here this that these those once_again one_more_time this_time at_this_point
        in_turn as_well still already successfully by up all_the_way only very same_way_back sure well
        completely entirely fully i_think i_believe i_reckon i_conclude now_comes here_comes
        i_have_to_conclude i_must_conclude we_must_conclude so_much so_many so_well 我觉得 我认为
        赶紧 继续由 分别 了 的 着 地 得 就 也 还 又 便 即 则 均 一起 一同 一块 一块儿 共同 同 再次 再度 重新
        安全 顺利 成功 直接 马上 立即 仅 只带 负责 进行 这 那 这次 这时 那么 我们 请 吧 啦 呢 啊 时 的时候
        里 中 内 里面 之中 其中 一下 好 依旧 仍然
    """,
    Tag.AND: "and & + 、 plus along_with together_with as_well_as 和 与 跟 及 以及 加",
    Tag.COMMA: ", while whilst whereas meanwhile 并 并且 而 且",
    Tag.COLON: ":",
    Tag.THEN: """
        then next finally lastly afterwards afterward after_that after_this after_which subsequently later
        so thus hence therefore followed_by last_of_all in_the_end at_last eventually
        after_this_move after_that_move after_this_crossing after_that_crossing after_this_pour
        然后 接着 接下来 随后 再 最后 最终 于是 所以 因此 故 紧接着 其次 继而 又有 再有
    """,
    Tag.BUT: "but however yet though although 但 但是 不过 然而 可是",
    Tag.AFTERWARDS: "后 之后 以后",
    Tag.BAR: "| / <== — – -- ~",
    Tag.OPEN: "( [ { 【",
    Tag.CLOSE: ") ] } 】",
    Tag.MEASURE: "个 只 名 位 头 匹 棵 颗 条 份 筐 捆 篮 袋 箱 sack_of bag_of head_of basket_of bundle_of",
    Tag.A: "a an",
    Tag.THE: "the",
    Tag.ALL: "都 all remaining rest whole 所有 全部 全 剩下 剩余 余下 其余 们",
    Tag.BOTH: "both",
    Tag.OTHER: "other another last final same more 另 另外",
    Tag.HE: "i he'll i'll you'll we'll he she you we him 他 她 你 我",
    Tag.IT: "it 它 其 之",
    Tag.THEY: "they them others 他们 她们 它们",
    Tag.FROM: "from out_of 从 自",
    Tag.TO: "to into onto toward towards 到 至 向 往 朝",
    Tag.AT: "on at in 在",
    Tag.STEP: """
        step steps trip trips crossings journey round turn operation operations action actions sequence
        this_move that_move each_move every_move the_move this_crossing each_crossing every_crossing
        步 步骤 次 趟 轮 操作 回合
    """,
    Tag.NEXT: """
        now firstly secondly thirdly first_of_all initially to_start to_begin to_finish start_by starts_by
        begin_by begins_by finish_by finishes_by continue_by end_by ends_by
        先 首先 现在
    """,
    Tag.IS: "is are be being been was were 被",
    Tag.EQUALS: "= stands_for stand_for means denotes denote represents represent 表示 代表 为 是 记为",
    Tag.STATE: """
        good great perfect easy voila behind has have had holds hold contains contain remain remains
        remained stay+ wait_on waits waiting stand+ sit+ keep+ kept safe fine state states status result
        results position positions situation initial start starts starting begin begins beginning current
        currently done finished complete completed solved success eat+ eaten ate outnumber+ equal+ balanced
        is_left are_left left_with left_behind left_alone left_over unattended it's that's there's here's
        everyone's we're they're he's valid legal satisfied violated check end ends ended gives give giving
        get_to_be become becomes reunited there_is there_are see thanks hope
        so_we_can_continue so_we_can_proceed so_we_can_go_on summary conclusion verification
        as_far_as_i_got as_far_as_i_could_get as_far_as_i_can_get
        说明 检查 验证 小结 总结 结论 解释 备注 原因 理由
        有 剩 还剩 只剩 留在 待在 等待 等着 此时 这样 至此 状态 结果 初始 开始 起初 一开始 完成 完毕 结束 吃
        吃掉 已 已经 变为 变成 成为 满足 符合 情况 局面 各有 不动 希望 如下
    """,
    Tag.COST: """
        total time elapsed cost costs cumulative sum altogether overall so_far spent
        crossing_time crossing_times walking_time walking_times
        用时 耗时 花费 花 共 一共 总共 总计 共计 合计 累计 总 时间 总时间 总用时 共用
    """,
    Tag.GOAL: """
        to_do_it to_do_this to_do_that to_do_so goal target objective aim measure+ achieve+ obtain+ reach+
        solve accomplish+ produce+ split divide exactly
        目标 量出 得到 达到 实现 解决 平分 分出 分成 恰好 正好
    """,
    Tag.RULE: """
        rule rules constraint constraints condition conditions at_most at_least up_to maximum max minimum
        capacity capacities seat seats seater allowed requires required always whenever every_time each_time
        at_a_time per key trick idea insight strategy plan note notice remember puzzle problem riddle want
        wants how why way_to approach explanation solution answer optimal shortest assume assuming define
        notation legend where classic still_have_to still_has_to still_need still_needs still_must
        yet_to 还需 还得 尚需
        规则 条件 限制 要求 最多 至多 至少 最少 每次 只能 只有 任何 容量 关键 思路 策略 注意 题目 问题
        这道题 此题 本题 如何 怎样 怎么 方案 解法 答案 方法 想 会 设 假设 分析
    """,
    Tag.MUST: """
        would could i'd you'd he'd we'd must should can need needs needed has_to have_to had_to ought able
        try tries
        必须 应该 应 需要 需 要 可以 可 能 能够 只好
    """,
    Tag.NOT: """
        wouldn't couldn't not no never cannot can't won't don't doesn't isn't aren't didn't mustn't
        shouldn't neither nor
        不 不能 不会 不可 不可以 不得 不要 没 没有 不是 不许 无需 不用 永远不
    """,
    Tag.IF: """
        if unless otherwise suppose supposing in_case or_else
        如果 若 假如 要是 否则 不然 除非 一旦 的话 本该 本应 本来 原本
    """,
    Tag.OR: "or either 或 或者 还是 要么",
    Tag.BECAUSE: """
        because since as given when no_matter whatever whichever however_you
        因为 由于 既然 无论 不管 当
    """,
    Tag.LEAVING: """
        so_that which until till in_order_to ensuring keeping making resulting yielding so_as_to thereby
        直到 直至 以免 以防 防止 避免 以便 使 使得 确保 保证 为了
    """,
    Tag.HEDGE: "after before once having actually wait hmm instead rather 之前 等等 改为 换成",
    Tag.REPEAT: """
        repeat+ and_so_on so_forth etc likewise similarly vice_versa do_the_same does_the_same same_again
        same_as same_for same_with the_same_way the_same_thing ditto continue continues continuing
        keep_going carry_on back_and_forth to_and_fro like_this twice thrice times mirror+ reverse+ ...
        × x2 x3 同第
        重复 反复 以此类推 依此类推 依次类推 如此 同理 同样 类似 同上 照此 继续下去 两遍 依次
    """,
    Tag.RETRACT: """
        wrong mistake oops undo scratch_that no_good ignore_that disregard correction doesn't_work
        does_not_work won't_work fails failed incorrect sorry never_mind forget_that dead_end stuck ~~ ❌ ✗
        edit typo i_meant should_read should_have_been
        不对 错了 错误 有误 不行 行不通 撤销 撤回 更正 改正 应改为 笔误 失败 算了
    """,
    Tag.ALTERNATIVE: """
        alternatively alternative option another_way another_solution second_solution solution_2 solution_b
        answer_b answer_2 plan_b method_2
        attempt_2 second_attempt or_maybe or_perhaps could_also_be might_also_be the_example
        也可能是 也可以是 示例 另一种 第二种 方案二 方案2 方法二 方法2 解法二 解法2 另解
    """,
    Tag.NO_SOLUTION: """
        solvable_:_false possible_:_false solution_:_none solution_:_null no_answer no_solution no_solutions
        no_valid_solution no_valid_solutions no_possible_solution no_feasible_solution no_legal_solution
        no_safe_solution no_such_solution unsolvable insoluble unsolveable not_solvable isn't_solvable
        cannot_be_solved can't_be_solved can_not_be_solved impossible_to_solve no_way_to_solve
        not_possible_to_solve does_not_have_a_solution doesn't_have_a_solution does_not_have_any_solution
        solution_does_not_exist solution_doesn't_exist isn't_a_solution isn't_any_solution zero_solutions
        no_valid_sequence no_such_sequence no_legal_sequence
        无解 没有解 没解 不存在解 不可解 无法解决 无法求解 解不出 解不了 没有可行解 无可行解 不存在可行
        没有可行 无可行 不存在这样的 没有答案 不存在满足 没有满足 不存在合法 没有合法
    """,
    Tag.IMPOSSIBLE: """
        can't_do_it cannot_do_it can't_succeed cannot_succeed isn't_any_way not_any_way isn't_a_way
        not_doable undoable not_be_done no_possible_way no_safe_way impossible not_possible isn't_possible
        infeasible not_feasible cannot_be_done can't_be_done no_way can_not_be_done unreachable
        not_reachable not_achievable unachievable unattainable no_sequence
        不能完成 不能做到 不可能 无法 做不到 办不到 没办法 没有办法 没法 不可行 量不出 得不到 分不出 过不了
        过不去 不存在 完不成 实现不了
    """,
    Tag.SOLVABLE: """
        solvable is_possible it's_possible can_be_done can_be_solved there_is_a_solution has_a_solution
        there_is_one here_is_a_solution solution_exists
        有解 可以做到 能做到 是可以的
    """,
    Tag.UNSURE: """
        maybe perhaps might may possibly probably seem+ look+ appear+ whether unsure sure_if know doubt
        wonder find found i_cannot i_can't i_could_not i_couldn't unable at_first at_first_glance say says
        claim+ thought false ? i_have_no i've_no no_solution_yet no_answer_yet no_solution_so_far
        暂时 暂无 尚无 还没有解 还没有答案 我没有解 我没有答案
        可能 也许 或许 大概 似乎 好像 看似 看起来 是否 不知道 不确定 找不到 没找到 我不会 我无法 我不能 乍看
        以为 吗
    """,
    Tag.PROVISO: """
        fewer less shorter faster quicker better in_under below at_once one_trip single_trip one_go one_move
        one_step same_time simultaneously without_bringing without_taking
        更少 更短 更快 更好 更优 少于 一次性 同时
    """,
}

NUMBERS = {
    word: n
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty",
        "零 一 二 三 四 五 六 七 八 九 十",
    )
    for n, word in enumerate(words.split())
} | {"thirty": 30, "forty": 40, "fifty": 50, "a single": 1, "a pair of": 2, "两": 2, "俩": 2, "仨": 3}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINAL_BEFORE = "第"
ORDINAL_AFTER = "st nd rd th 号"

# Regular expressions, for what is found before the text is split into words; the marks are in lower case

FINAL_MARK = (
    r"(?:final|correct(?:ed)?|revised|real|actual) (?:answer|solution|sequence|plan|moves|list|version)"
    r"(?! [ab12] ?[:：])(?=[^.,\n]{0,30}[:：\n\[(=]|[*_ ]{0,4}(?:is|are)\b|[*_]{0,2}[.,])"
    r"|\n[\W_]{0,6}(?:answer|final|答案?)[*_ ]{0,4}[:：]|\\boxed"
    r"|(?:最终|最后|正确|修正后)的?(?:答案|方案|解法|做法|步骤|解答)"
)
FRESH_START = (
    r"start (?:over|again|afresh)|(?:let me|let's|i'll|i will) (?:try again|redo|restart)"
    r"|(?:attempt #?[2-9]|(?:second|third|next|another|new) (?:attempt|try))"
    r"(?: \([^()\n]{1,20}\))?(?=[*_ ]{0,4}[:\n])"
    r"|重新(?:开始|来|做|想)|重来|第[二三2-9]次尝试(?=[*_ ]{0,4}[:：\n])"
)
NOT_REACHED = (
    r"\b(?:not|never|cannot|avoid\w*|unsafe|illegal|invalid|needs?|wants?)\b"
    r"|\b(?:goal|target)(?: state)? is\b(?! reached)|n't|不|没|未|避免|还[要需差]|目标(?:状态)?[是为]"
)
POUR_COMMAND = r"(?:pour|transfer|倒水?)$|^\W*\d*\W*pour $"  # before the two jugs in brackets
TICK = r"[✓✔✅!.。]|\b(?:done|goal|solved)\b|完成|成功"  # after the last state
STEP_WORD = r"step|trip|crossing|round|turn|步骤|(?:move|pour)(?= ?#?\d+[*_ ]*(?:[:)(]|[.–—-] ))"
CHINESE_ITEM = r"\(?([一二三四五六七八九十]{1,3})[、)]"
CHINESE_STEP = r"第 ?([\d一二三四五六七八九十]{1,6}) ?[步次趟轮]"

# What the heading of a table's column, or the key of a JSON object, may contain. The first that fits counts.

COLUMNS = {
    "state": r"after|before|state|result|outcome|effect|remain|wait|behind|status|level|position|location"
    r"|bank|side|shore|状态|结果|之后|剩|留|位置|情况|局面",
    "remark": r"note|comment|reason|why|explan|safe|valid|check|time|min|cost|total|elapsed"
    r"|备注|说明|时|安全|累计",
    "way": r"direction|\bway\b|\bdir\b|方向|往返",
    "from": r"^from\b|^source|^origin|^从|^起点$",
    "to": r"^to\b|^into|^target|^destination|^到|^终点$",
    "amount": r"amount|volume|quantity|lit(?:re|er)s|gallons|poured|水量|倒出量|升数",
    "move": r"action|who|passenger|load|cargo|people|person|aboard|(?:in|on) (?:the )?boat|carr"
    r"|content|travel|walker|description|operation|crosser|item|rower|^jug$|^bucket$"
    r"|操作|动作|船上|划船|乘|过河|渡河|过桥|人员|载|行动|内容",
    "return": r"^return|^back$|^返|^回",
    "step": r"step|^#|^no\b|^n$|trip|turn|round|步|序|次|趟",
    "maybe move": r"move|crossing|pour|boat|船|移动",
}
