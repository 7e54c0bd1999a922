"""The words that crossings are written in. `vocabulary` explains the notation."""

from rivercross.answers.vocabulary import Tag

WORDS = {
    Tag.FILLER: """
        river the_river water the_water stream the_stream bridge the_bridge his_way their_way way_back along
        with_him with_her with_you with_them with_us with_me on_board aboard himself_and herself_and
        yourself_and first still (s) (es) either who_takes who_take that_takes who_needs who_need
        taking_the_boat let's_say
        河 桥 小河 河里 岸 边 大 小 让 由 叫 给 上 顺便 顺带 一边 们 其中
    """,
    Tag.AND: "as_well_as 加 同",
    Tag.GO: """
        go goes went going come+ row+ sail+ paddle+ travel+ travelled travelling walk+ run+ head+ ride+
        proceed+ hurry hurries set_off sets_off set_out sets_out depart+ move+ pass+ steer+ drive+ sprint+
        make+_the_trip make+_the_crossing make+_the_journey make+_the_final_crossing make+_the_last_crossing
        start_crossing begin_crossing
        驶 划 走 开 渡 过 来 出发 移动 跑 行 划船 坐船 乘船 驾船 开船 撑船 摇船
    """,
    Tag.CARRY: """
        take takes took taking taken bring brings brought bringing carry carries carried carrying ferry
        ferries ferried ferrying transport+ escort+ haul+ shuttle+ deliver+ accompany accompanies lead leads
        led transfer transfers transferred ship ships drag+ guide+
        背 领 搭载 搭 带 只带 载 运 运送 送 携带 携 押 牵 抱 拿 陪 护送 搬 拉 提 拎 举 持 捎
    """,
    Tag.SEND: "send+ sent dispatch+ 派",
    Tag.WITH: "with along_with together_with using accompanied_by 把 将 用",
    Tag.CROSS: "cross crosses crossed crossing 过河 渡河 过桥 过江 过来",
    Tag.OVER: "across over forward forwards out outbound 过去 去 去程 前往 前进",
    Tag.RETURN: "return+ make+_the_return_trip 回来 回去 返回 折返 返程 回程 返航 归来",
    Tag.BACK: "back backward backwards home inbound 回 返 归 往回",
    Tag.ALONE: """
        alone empty empty_handed by_himself by_herself by_yourself by_itself by_myself himself herself
        yourself self on_his_own on_her_own on_your_own solo unaccompanied nothing none nobody no_one
        no_passenger no_passengers no_cargo without_anything without_anyone
        独自 自己 单独 空 空手 空船 空着手 空载 只身 单人 独自一人 什么都不带 什么也不带 不带东西
        不带任何东西 无
    """,
    Tag.BOARD: """
        board+ embark+ pick+ grab grabs load+ get+_in get+_into get+_on get+_back_in get+_back_into climb+
        hop+ step+_into enter+ put puts place+ 上船 登船 装上 装上船 放上船 坐上船 带上船 换上
    """,
    Tag.FETCH: "fetch+ get+ collect+ retrieve+ 接 取",
    Tag.FOR: "for",
    Tag.LAND: """
        leave leaves drop+ unload+ deposit+ disembark+ debark exit+ get+_off get+_out get+_down step+_off
        step+_out land+ arrive+ reach+ swap swaps exchange+ switch+ trade+ give gives gave hand hands handed
        放下 卸下 下船 上岸 放在 放到 放 留下 留 丢下 交给 递给
    """,
    Tag.BECAUSE: """
        having without instead_of rather_than joining to_join reuniting to_reunite to_avoid to_prevent
        to_keep to_ensure 不带
    """,
    Tag.TO: "到达 抵达",
    Tag.BOAT: """
        boat one_torch one_boat one_flashlight raft canoe torch flashlight lantern lamp light 🚣 ⛵ 🛶 🔦 船
        小船 手电 手电筒 火把 灯 电筒
    """,
    Tag.PERSON: """
        person people persons man men woman women guy guys walker walkers hiker hikers traveller traveler
        ones friend friends passenger passengers item items of_them 人 者
    """,
    Tag.ALL: """
        all both everyone everybody everything remaining rest group whole_group 都 所有 全部 全 剩下 剩余
        余下 其余 大家 全员 全家 全体
    """,
    Tag.OTHER: "other another last final same more 另 另外",
    Tag.EACH: "each of_each of_each_kind of_each_type 各",
    Tag.OWN: "his her their its your 他的 她的 自己的",
    Tag.HE: "i he'll i'll you'll we'll he she you we him 他 她 你 我 我们",
    Tag.WHO: "who",
    Tag.THEY: "they them 他们 她们 它们",
    Tag.FAMILY: "couple couples pair pairs family 夫妻 夫妇 对夫妻 对夫妇",
    Tag.RULE: "up_to",
    Tag.TALK: "同行",
    Tag.TIMES: "×",
    Tag.UNIT: "minute minutes min mins seconds sec secs hour hours 分钟 分 秒 秒钟 小时",
    Tag.IS: "have_crossed has_crossed",
    Tag.VAGUE: "somebody someone some a_few 几个 一些 往返",
    Tag.TRICK: "swim+ swam throw+ toss+ fly flies 游 扔",
}
TIMED_WORDS = {Tag.UNIT: "m s", Tag.PERSON: "p", Tag.TALK: "passed"}  # only where there are times
STAYING = "stays remains waits without 留在 待在"
SHE = "she 她"
RANKS = {
    0: "fastest faster quickest fast 最快",
    1: "second_fastest second_quickest 次快 第二快",
    -2: "second_slowest 次慢 第二慢",
    -1: "slowest slower slow 最慢",
}

SHORES = "bank side shore riverbank end"
SIDES = {  # each of these takes any of the shores after it
    "left": "left left_hand",
    "right": "right right_hand",
    "first": "near starting start original initial first home this source",
    "last": "far destination goal target second finish final new end",
    "other": "other opposite next another",
    **{side: f"{side} {side}ern" for side in ("east", "west", "north", "south")},
}
PLACES = {
    "left": "left l 左 左岸 左边 左侧",
    "right": "right r 右 右岸 右边 右侧",
    "island": "island isle 岛 小岛",
    "first": "near start origin 此岸 原岸 本岸 起点 起始岸 出发岸 出发点 原处 这边 这岸 原地 出发地 原来的岸",
    "last": "far destination 彼岸 终点 目的地 目标岸",
    "other": "对岸 对面 另一边 另一岸 那边 另一侧 另一端",
    "A": "side_a bank_a shore_a side_1 bank_1 side_one a岸 a边 a点 甲岸",
    "B": "side_b bank_b shore_b side_2 bank_2 side_two b岸 b边 b点 乙岸",
    "east": "east 东岸",
    "west": "west 西岸",
    "north": "north 北岸",
    "south": "south 南岸",
}
BOAT_AT_FIRST_PLACE = "1 l left west w near start true 左 左岸 此岸"  # in a row of numbers
OPPOSITES = (("left", "right"), ("east", "west"), ("north", "south"), ("A", "B"))

# Each line is one character. Any of its names will do, unless the puzzle gives that name to somebody else.
NICKNAMES = """
    monk missionary priest merchant explorer 修士 牧师 教士
    monster cannibal savage demon devil servant 从人 怪物 妖精 食人者 食人魔 土著
    farmer peasant shepherd me 农夫 农民 农人 猎人 牧人 老农 👨‍🌾 🧑‍🌾
    wolf 🐺
    goat sheep lamb 羊 山羊 羚羊 🐐 🐑
    cabbage lettuce vegetable 菜 白菜 包菜 蔬菜 青菜 卷心菜 高丽菜 🥬
    chicken hen
    grain corn wheat seed
    husband man 夫 老公 男
    wife woman 老婆 女
    father dad 父 父亲 爸爸
    mother mom mum 母 母亲 妈妈
    child kid 孩子 小孩
    son boy 儿子 男孩
    daughter girl 女儿 女孩
    officer policeman policewoman police cop guard P
    thief convict prisoner criminal 囚犯 盗贼
"""
