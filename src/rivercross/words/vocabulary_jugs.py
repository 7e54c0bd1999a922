"""The words that pours are written in. `vocabulary` explains the notation."""

from rivercross.words.vocabulary import Tag

WORDS = {
    Tag.GOAL: "get gets got make",
    Tag.FILLER: """
        back over across whatever_is what_is what's_left whatever_is_left what_is_left what_remains its
        contents content everything as_much_as_possible as_much_as_you_can as_much_as_fits to_the_brim
        to_the_top to_capacity leftover now_empty sized size
        把 将 所有 全部 全 剩下 剩余 余下 继续 尽量 容量为 容量
    """,
    Tag.POUR: """
        pour+ transfer transfers transferred transferring tip tips decant+ move moves put add
        倒 转移 注
    """,
    Tag.FILL: """
        fill+ refill+ top_up tops_up top_off
        装满 灌满 加满 倒满 注满 盛满 接满 打满 填满 装 灌
    """,
    Tag.EMPTY: """
        empty empties emptied emptying dump+ discard+ drop drain+ spill clear throw_away throw_out
        倒空 倒掉 清空 倒光 放空 排空 倒干净 倒尽 泼掉
    """,
    Tag.FROM: "由",
    Tag.TO: "in_to 入 进 给 回 回到",
    Tag.WITH: "with using use 用",
    Tag.VESSEL: """
        jug jugs bucket buckets container containers bottle bottles jar jars pail pails can_of vessel pot
        cup glass pitcher barrel tank flask beaker
        桶 水桶 壶 水壶 杯 杯子 水杯 瓶 瓶子 容器 罐 罐子 油桶 油瓶 酒壶 量杯
    """,
    Tag.UNIT: """
        l litre litres liter liters gallon gallons gal pint pints quart quarts unit units ml
        升 斤 毫升 加仑 公升
    """,
    Tag.WATER: "water wine milk oil liquid the_water 水 油 酒",
    Tag.TAP: "tap faucet well_water pump fountain source lake river 水龙头 水池",
    Tag.DRAIN: """
        out away the_drain down_the_drain to_drain into_drain sink down_the_sink ground on_the_ground floor
        下水道 地上
    """,
    Tag.STATE: "leave leaves full left 满 空 装有 盛有",
    Tag.REPEAT: "keep_pouring keep_filling keep_doing 来回",
    Tag.LEAVING: "leaving giving to_get to_leave to_give to_make to_obtain",
}
UNTIL = ("until", "till", "直到", "直至")
FROM_ANYWHERE = ("倒满", "top up", "top off")  # ways to fill that may also be from the jug just filled
RANKS = {
    0: "small smaller smallest little 小 最小 较小",
    -1: "big bigger biggest large larger largest 大 最大 较大",
}
MIDDLE = "middle medium mid 中号 中等 中桶 中杯 中瓶 中壶"
