"""The words that pours are written in. `vocabulary` explains the notation."""

from rivercross.answers.vocabulary import Tag

WORDS = {
    Tag.FILLER: """
        the these those your its back over across all whatever what what's left remaining remainder rest
        leftover contents content everything as_much as_much_as_possible as_much_as_you_can as_much_as_fits
        what_is_left whatever_is_left what_remains to_the_brim to_the_top to_capacity to_its_capacity
        to_its_maximum to_maximum to_its_full_capacity to_full_capacity the_empty an_empty the_now_empty
        the_full the_filled the_emptied the_just_filled just_filled the_now_full sized size capacity
        completely fully entire 所有 全部 全 都 剩余 余下 剩下的 尽量 容量为 容量是 容积为 容积是 容量 其中
        原 原来 为止 上
    """,
    Tag.POUR: """
        pour+ pore poor transfer transfers transferred transferring tip tips decant+ move moves put add
        pour_in add_in take_out takes_out 倒 转移 注 放
    """,
    Tag.FILL: "fill+ refill+ 装满 灌满 盛满 接满 打满 填满 装 灌 加 盛 接",
    Tag.TOP_UP: "top_up tops_up top_off tops_off top 倒满 注满 补满 加满",
    Tag.EMPTY: """
        empty empties emptied emptying dump+ discard+ drop drain+ spill clear throw 倒空 腾空 倒掉 清空 倒光
        放空 排空 倒干净 倒尽 泼掉 倒去
    """,
    Tag.FULL: "full 满 装满了 盛满了",
    Tag.DRY: "空",
    Tag.FROM: "由",
    Tag.TO: "in_to 入 进 进去 给 回 回到",
    Tag.WITH: "with using use take 用",
    Tag.THE: "把 将",
    Tag.VESSEL: """
        jug jugs bucket buckets container containers bottle bottles jar jars pail pails vessel pot cup glass
        pitcher barrel tank flask beaker j them
        桶 水桶 壶 水壶 杯 杯子 水杯 瓶 瓶子 容器 罐 罐子 油桶 油瓶 酒壶 量杯
    """,
    Tag.UNIT: """
        l litre litres liter liters gallon gallons gal g pint pints quart quarts qt unit units ml oz ounces
        升 斤 毫升 加仑 公升
    """,
    Tag.IT: "the_latter 后者",
    Tag.ONE: "one",
    Tag.A: "one_of either either_of any 一个 任意一个",
    Tag.ALL: "both each",
    Tag.OTHER: "other other_empty other_,_empty another 另 另一个",
    Tag.WATER: "water wine milk oil liquid 水 油 酒",
    Tag.TAP: "water_source tap faucet pump fountain source lake river pond 水龙头 水池 池塘",
    Tag.DRAIN: """
        out away down_the_drain to_drain into_drain to_the_drain into_the_drain sink ground floor 出 地上
    """,
    Tag.IS: """
        left_with be_filled_with is_filled_with is_now_filled_with leave leaves 剩下 装有 盛有 现有 得到
    """,
    Tag.TALK: "more space room measure+ gcd multiple multiples 量出",
    Tag.BECAUSE: """
        to_get to_leave to_give to_make to_obtain to_measure such_that to_have to_achieve to_reach give
        gives yields 倒完
    """,
    Tag.VAGUE: "keep_pouring keep_filling half halfway tilt+ mark estimate somewhere 一半 倾斜 记号 倒来倒去",
}
RANKS = {
    0: "small smaller smallest little 小 最小 较小",
    -1: "big bigger biggest large larger largest 大 最大 较大",
    1: "middle medium mid 中号 中等 中桶 中杯 中瓶 中壶",
}
