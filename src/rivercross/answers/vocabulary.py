"""The words that answers to any puzzle are written in, by the part that they play.

Entries are separated by spaces. In an entry, `_` joins the words of a phrase, and `+` after a verb adds
its other forms: `row+` is row, rows, rowed and rowing. The longest entry that fits wins.
"""

from enum import StrEnum, auto


class Tag(StrEnum):
    """The part that a word plays. Each is one character, so that a row of them can be searched as text."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0xA1 + count)

    UNKNOWN = auto()
    FILLER = auto()  # changes no move, and is dropped
    NOUN = auto()  # a whole phrase for passengers or a jug

    # What joins and parts clauses
    AND = auto()
    COMMA = auto()
    COLON = auto()
    THEN = auto()
    BAR = auto()
    OPEN = auto()
    CLOSE = auto()
    BECAUSE = auto()  # opens any remark on the clause next to it: "leaving", "so that", "which"
    IF = auto()

    # Who, what and how many
    NAME = auto()
    NUMBER = auto()
    ORDINAL = auto()
    UNIT = auto()
    MEASURE = auto()  # a Chinese measure word
    RANK = auto()
    A = auto()
    THE = auto()
    OF = auto()
    ALL = auto()
    OTHER = auto()
    IT = auto()

    # Where
    FROM = auto()
    TO = auto()
    AT = auto()
    WITH = auto()
    ARROW = auto()

    # Crossing
    PLACE = auto()
    ROUTE = auto()  # a whole phrase: "from the left bank", "left -> right"
    SITE = auto()  # "on the left bank"
    OVER = auto()
    BACK = auto()
    CROSS = auto()  # a verb that often means over, and may mean either way
    RETURN = auto()
    GO = auto()
    CARRY = auto()
    SEND = auto()
    BOARD = auto()
    LAND = auto()
    FETCH = auto()
    FOR = auto()
    ALONE = auto()
    BOAT = auto()
    PERSON = auto()
    FAMILY = auto()
    EACH = auto()
    OWN = auto()
    HE = auto()
    THEY = auto()
    WHO = auto()
    TIMES = auto()

    # Pouring
    POUR = auto()
    FILL = auto()
    TOP_UP = auto()  # to fill, perhaps from another jug
    EMPTY = auto()
    FULL = auto()
    DRY = auto()
    VESSEL = auto()
    ONE = auto()
    WATER = auto()
    TAP = auto()
    DRAIN = auto()

    # Talk about the moves
    IS = auto()
    EQUALS = auto()
    EARLIER = auto()  # of a state before the move
    TALK = auto()  # a word of commentary
    RULE = auto()  # a word that no move is told with
    MUST = auto()
    NOT = auto()
    OR = auto()
    REPEAT = auto()
    VAGUE = auto()  # stands for moves that are not given
    TRICK = auto()  # a way of crossing that no puzzle has


IRREGULAR = {
    "come": "came coming",
    "drag": "dragged dragging",
    "drive": "drove driving",
    "drop": "dropped dropping",
    "get": "got getting",
    "hop": "hopped hopping",
    "make": "made making",
    "put": "putting",
    "ride": "rode riding",
    "run": "ran running",
    "step": "stepped stepping",
}
WORDS = {
    Tag.FILLER: """
        again also too together just simply straight right_away all_right okay ok please let let's lets will
        shall do does did here once_again once_more one_more_time this_time that_time for_the_final_time
        one_last_time one_final_time a_second_time a_third_time for_the_last_time for_the_second_time
        for_a_second_time at_the_same_time in_turn as_well by up all_the_way only very well now first_of_all
        to_start to_begin to_finish start_by start_with starts_by begin_by begins_by finish_by finishes_by
        end_by ends_by exactly proceed_to proceeds_to go_ahead_and ✓ ✔ ✅ • · 赶紧 分别 了 的 着 地 得 就 也
        还 又 便 即 则 均 一起 一同 一块 一块儿 共同 同时 再次 再度 重新 先 首先 顺利 直接 马上 立即 仅 负责
        进行 这 那 这次 那么 请 吧 啦 呢 啊 里 中 内 里面 一下 好 依旧 仍然 现在 正好 恰好 刚好 继续 所 被
    """,
    Tag.AND: "and & + 、 plus 和 与 跟 及 以及",
    Tag.COMMA: """
        , but however while whilst whereas meanwhile so thus hence therefore instead 并 并且 而 且 但 但是
        于是 所以
    """,
    Tag.COLON: ":",
    Tag.THEN: """
        then next afterwards afterward after_that after_this after_which subsequently later followed_by
        finally lastly last_of_all before 然后 接着 接下来 随后 再 紧接着 其次 最后 又有 再有 后 之后 以后
    """,
    Tag.BAR: "| / # - — – -- ~ == <== ≈",
    Tag.OPEN: "( [ { 【",
    Tag.CLOSE: ") ] } 】",
    Tag.BECAUSE: """
        because since as given when once after which where so_that until till ensuring keeping making
        resulting yielding thereby leaving giving this_way
        因为 由于 既然 当 直到 直至 以免 以防 防止 避免 以便 使 使得 确保 保证 为了 这样 此时 这时 至此
    """,
    Tag.IF: "if unless otherwise suppose supposing or_else whether 如果 若 假如 要是 否则 不然 除非 一旦",
    Tag.MEASURE: "个 只 名 位 头 匹 棵 颗 条 份 筐 捆 篮 袋 箱 sack_of bag_of head_of basket_of box_of",
    Tag.A: "a an",
    Tag.THE: "the these those",
    Tag.OF: "of",
    Tag.IT: "it 它 其",
    Tag.FROM: "from out_of 从 自",
    Tag.TO: "to into onto toward towards 到 至 向 往 朝",
    Tag.AT: "on at in inside 在",
    Tag.IS: """
        is are be being been has have having holds hold contains contain containing remain remains remained
        stay+ wait+ stand+ it's that's there's they're he's there_is there_are becomes is_left
        are_left be_left left_behind left_alone left_over left_together left_unattended
        有 剩 还剩 只剩 还有 留在 待在 等待 变为 变成 是 为 余
    """,
    Tag.EQUALS: "= stands_for stand_for denotes denote represents represent 表示 代表 记为",
    Tag.EARLIER: "already was were had previously initially currently 已 已有 已经 原有 原来有 之前",
    Tag.TALK: """
        this that crossings step steps trip trips journey round turn operation action total time elapsed
        cost sum state status result situation safe solution answer problem puzzle way process plan pace
        speed 用时 耗时 花费 花 共 一共 总共 总计 累计 时间 步 步骤 次 趟 轮 状态 结果 安全 完成 完毕 成功
        方案 方法 办法 路径
    """,
    Tag.RULE: """
        rule rules constraint constraints at_most at_least maximum allowed always whenever every_time
        each_time at_a_time per key trick idea insight strategy goal objective how why eat+ eaten outnumber+
        might rather_than instead_of yet_to still_have_to still_need want+ most_people
        规则 条件 限制 要求 最多 至多 至少 每次 只能 只能再 只有 任何 关键 核心 窍门 思路 目标 如何 怎样
        怎么 想 会 吃
    """,
    Tag.MUST: """
        would could i'd you'd he'd we'd must should can may need_to needs_to has_to have_to able_to 必须
        应该 需要 只需 要 可以 可 能 能够 只好
    """,
    Tag.NOT: """
        not no never cannot can't won't don't doesn't isn't aren't didn't mustn't shouldn't wouldn't
        couldn't neither nor 不 没 没有 无需 无法
    """,
    Tag.OR: "or 或 或者 还是 要么",
    Tag.REPEAT: "repeat do_it_again do_this_again do_that_again 重复 重复一次 重复一遍 再来一次",
    Tag.VAGUE: """
        repeats repeating and_so_on so_forth etc likewise similarly vice_versa do_the_same does_the_same
        ditto same_as same_again keep_going carry_on back_and_forth twice thrice omitted in_reverse
        usual_way ...
        反复 本该 本应 以此类推 依此类推 依次类推 如此 同理 同上 同第 照此 两遍 来回
    """,
}
# Some of the words that open a remark
REASONS = "because since as which where 因为 由于"  # what these state may be of the time before the move
RECALLING = "after once when where 此时 这时"  # a move may follow these
UNTIL = "until till 直到 直至"

_ENGLISH = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
"""
_DIGITS = "零一二三四五六七八九"
NUMBERS = {
    **{word: n for n, word in enumerate(_ENGLISH.split())},
    **{word: n for n, word in enumerate(_DIGITS)},
    **{f"{_DIGITS[n // 10].strip('一')}十{_DIGITS[n % 10].strip('零')}": n for n in range(10, 100)},
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "a single": 1,
    "a pair of": 2,
    "两": 2,
    "俩": 2,
    "仨": 3,
}
ORDINALS = (
    "first second third fourth fifth sixth seventh eighth",
    "1st 2nd 3rd 4th 5th 6th 7th 8th",
    "第一 第二 第三 第四 第五 第六 第七 第八",
    "第1 第2 第3 第4 第5 第6 第7 第8",
    "1号 2号 3号 4号 5号 6号 7号 8号",
)
LABELS = ("ABCDEFGH", "甲乙丙丁戊己庚辛")  # what walkers and jugs are called, in order, if they have no name

# Traditional characters, each followed by its simplified form: those of this vocabulary and the usual casts
TRADITIONAL = """
    過过 橋桥 帶带 來来 個个 隻只 們们 將将 裝装 滿满 進进 裡里 裏里 壺壶 從从 對对 邊边 後后 時时 間间 這这
    為为 爲为 與与 無无 沒没 還还 餘余 給给 運运 載载 劃划 獨独 單单 開开 駛驶 農农 婦妇 傳传 師师 獵猎 媽妈
    兒儿 爺爷 親亲 經经 紀纪 員员 隨随 僕仆 賊贼 雞鸡 鵝鹅 貓猫 燈灯 電电 鐘钟 鍾钟 兩两 倆俩 著着 現现 東东
    點点 總总 計计 費费 驟骤 結结 狀状 態态 終终 確确 錯错 誤误 辦办 題题 問问 種种 須须 應应 該该 當当 讓让
    會会 則则 規规 條条 關关 鍵键 標标 復复 複复 類类 續续 側侧 島岛 發发 達达 攜携 領领 牽牵 歸归 換换 轉转
    積积 侖仑 淨净 盡尽 龍龙 號号 輪轮 並并 樣样 麼么 於于 變变 設设 記记 嗎吗 許许 實实 嘗尝 試试 優优 較较
    處处 體体 剛刚 夠够 頭头 顆颗 綿绵 捲卷 簍篓 蘆芦 繼继 緊紧 麗丽 階阶
"""
