"""The words that crossings are written in. `vocabulary` explains the notation."""

from rivercross.words.vocabulary import Tag

WORDS = {
    Tag.RULE: "use uses using arrow arrows",
    Tag.FILLER: """
        who_take who_takes that_takes who_need who_needs river the_river water the_water stream the_stream
        bridge the_bridge across_from off way his_way their_way make makes made little young older younger
        elder eldest poor hungry lone
        岸 岸边 河岸 河边 边 河 桥 小河 大 小 只 让 由 叫 给 再由 继续 一边 上 来回来
    """,
    Tag.GO: """
        make_the_trip makes_the_trip make_the_journey makes_the_journey journeys cruise+ punt+ stroll+ dash+
        jog jogs trek treks hop hops go goes went going gone come comes came coming row+ sail+ paddle+
        travel+ travelled travelling walk+ run runs ran head+ ride rides rode proceed+ hurry hurries set_off
        sets_off set_out sets_out depart+ move+ pass passes steer+ drive drives
        驶向 划 走 开 驶 渡 过 来 过来 出发 移动 跑 行
    """,
    Tag.CARRY: """
        drag drags bear bears guide guides gets got take takes took taken bring brings brought carry carries
        carried ferry ferries ferried transport+ escort+ haul+ shuttle+ deliver+ accompany accompanies lead
        leads transfer transfers transferred get
        背 背着 领 渡送 搭载 搭 带 带着 带上 只带 载 载着 载上 运 运送 送 携带 携 领着 押 押着 牵 牵着 抱
        抱着 拿 陪 护送 搬 拉 提 提着 拎 拎着 举 举着 持 捎 捎上
    """,
    Tag.SEND: "send+ sent 派",
    Tag.WITH: "with taking bringing carrying ferrying transporting escorting accompanied_by 把 将",
    Tag.ALONG: "along with_him with_her with_you with_them with_us with_me 顺便 顺带",
    Tag.ALONE: """
        alone empty empty_handed by_himself by_herself by_yourself by_itself by_myself himself herself
        yourself on_his_own on_her_own on_your_own on_its_own solo unaccompanied nothing with_nothing
        with_no_one with_nobody with_an_empty_boat empty_boat with_no_passenger with_no_passengers
        with_no_cargo none without_anything without_anyone
        独自 自己 单独 空手 空船 空着手 空着船 空载 一个人 一人 独自一人 只身 单人 什么都不带 什么也不带
        不带东西 不带任何东西
    """,
    Tag.OVER: """
        across over cross crosses crossed crossing forward forwards forth outbound outward there_first
        过河 渡河 过桥 过去 去 渡过 划过 过江 去程 前往 前进 过岸
    """,
    Tag.BACK: """
        returned back return+ backward backwards home inbound
        而归 归 回 回来 回去 返回 返 折返 返程 回程 返航 往回 归来
    """,
    Tag.BOARD: """
        board boards boarded embark+ pick+ collect+ grab grabs load loads loaded get_in gets_in get_into
        gets_into get_on gets_on climb_into climbs_into hop_in hops_in put puts
        上船 登船 装上 装上船 接上 放上船 坐上船 带上船
    """,
    Tag.LAND: """
        swap swaps swapped exchange+ switch+ trade+ drop drops dropped dropping unload+ deposit+ disembark+
        get_off gets_off get_out gets_out land lands arrive+ reach+
        交换 换 放下 卸下 下船 上岸 放在 放到 到达 抵达 到了
    """,
    Tag.LEAVE: "leave leaves 留下 留 丢下",
    Tag.LEAVING: "leaving without joining",
    Tag.FETCH: "for fetch+ 接 取",
    Tag.BOAT: """
        boat the_boat a_boat raft the_raft canoe the_canoe torch the_torch flashlight the_flashlight lantern
        the_lantern lamp the_lamp light the_light 🚣 ⛵ 🛶
        船 小船 划船 坐船 乘船 驾船 开船 撑船 摇船 船上 手电 手电筒 火把 灯 电筒
    """,
    Tag.PERSON: """
        one_who_takes one_who_needs person people man men guy guys walker walkers hiker hikers traveller
        traveler ones persons woman friend passenger passengers of_them
        人 者
    """,
    Tag.EVERYONE: """
        everyone everybody everything all_of_them all_people all_items all_three_items them_all they_all
        所有人 大家 全员 全家 一家人 全体 所有东西 三样东西
    """,
    Tag.EACH: "each of_each each_kind of_each_kind of_each_type 各 每种",
    Tag.OWN: "his her their its 他的 她的 自己的",
    Tag.STATE: "nobody no_one have_crossed has_crossed have_made_it made_it 无 无人 没人 空",
    Tag.REPEAT: "来回 往返",
}
TALLIES = ("moves", "journeys", "rides", "passes", "hops", "transfers")  # verbs that are also steps
ABSENT = r"without|\b(?:stay|remain|wait)|留在|待在|不动|不上船|不在船"  # a pattern
TIME_UNITS = "minute minutes min mins m second_person seconds sec secs s hour hours 分钟 分 秒 小时"
RANKS = {0: "fastest quickest 最快", -1: "slowest 最慢"}
FAMILY = "couple couples pair pairs family 夫妻 夫妇 对夫妻 对夫妇 组"

SHORES = "bank side shore riverbank end"
SIDES = {  # each of these takes any of the shores after it
    "left": "left left_hand",
    "right": "right right_hand",
    "first": "near starting start original initial first home this",
    "last": "far destination goal target second finish",
    "other": "other opposite",
    "unnamed": "east west north south eastern western",
}
PLACES = {
    "left": "left l 左 左岸 左边 左侧",
    "right": "right r 右 右岸 右边 右侧",
    "island": "island isle 岛 小岛 岛上 小岛上",
    "first": "near the_start origin 此岸 原岸 本岸 起点 起始岸 出发岸 出发点 原处 "
    "这边 这岸 原地 原来 原先 出发的岸 出发地",
    "last": "far destination 彼岸 终点 目的地 目标岸",
    "other": "对岸 对面 河对岸 河对面 桥对面 另一边 另一岸 那边 另一侧 另一端",
    "unnamed": "east west north south 东岸 西岸 南岸 北岸",
}
BOAT_AT = {  # in a state's tuple
    0: "1 l left west w near start true 左 左岸 此岸",
    1: "0 r right east e far goal false 右 右岸 对岸 彼岸",
}

# More names for the usual characters, where the puzzle gives them to nobody else
NICKNAMES = {
    "monk": "priest merchant 僧 商 传 修士 牧师 教士",
    "monster": "savage demon devil servant 妖 怪 野 仆 从人 怪物 妖精 食人者 食人魔 土著",
    "farmer": "peasant shepherd 农人 猎人 老农 👨‍🌾 🧑‍🌾",
    "wolf": "🐺",
    "goat": "lamb 🐐 🐑",
    "cabbage": "lettuce vegetable 🥬 包菜",
    "husband": "夫 老公",
    "wife": "妻 老婆",
    "father": "爸 父",
    "mother": "妈 母",
    "officer": "policewoman guard P 警",
    "thief": "convict 囚犯 盗贼",
}
