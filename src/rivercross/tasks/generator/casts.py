"""Who appears in generated tasks. Any choice from one list must make sense with any other."""

from rivercross.loading.puzzle_file import Document

_WORDS: dict[str, Document] = {}  # for each name, its keys in a puzzle file


def _names(entries: str) -> list[str]:
    """Each entry has the name, the Chinese measure word and the Chinese."""
    names = []
    for name, measure, chinese in map(str.split, entries.split(",")):
        _WORDS[name] = {"label": {"en": name, "zh": chinese}, "measure": measure}
        names.append(name)
    return names


def with_labels(document: Document) -> Document:
    """The puzzle with its cast's words in both languages. A draft does without them, and so loads sooner."""
    labelled = dict(document)
    if "cast" in document:
        labelled["cast"] = {name: traits | _WORDS[name] for name, traits in document["cast"].items()}
    if "families" in document:
        members = [{"name": role} | _WORDS[role] for role in document["families"]["members"]]
        labelled["families"] = document["families"] | {"members": members}
    return labelled


# Those who must not be outnumbered, and those who might do it
RIVALS = [
    (
        _names("knight 名 骑士, wizard 名 巫师, elf 个 精灵"),
        _names("goblin 个 哥布林, troll 个 巨魔, orc 个 兽人, giant 个 巨人"),
    ),
    (
        _names("merchant 名 商人, scholar 名 书生, tourist 名 游客"),
        _names("bandit 个 土匪, pirate 个 海盗, swindler 个 骗子"),
    ),
    (
        _names("sheriff 名 警长, detective 名 侦探, soldier 名 士兵"),
        _names("spy 名 间谍, smuggler 名 走私犯, burglar 名 窃贼"),
    ),
    (_names("astronaut 名 宇航员, scientist 名 科学家"), _names("alien 个 外星人, robot 个 机器人")),
    (
        _names("villager 名 村民, hunter 名 猎人"),
        _names("vampire 个 吸血鬼, zombie 个 僵尸, werewolf 个 狼人"),
    ),
]

GUARDIANS_AND_WARDS = [
    _names("coach 名 教练, athlete 名 运动员"),
    _names("teacher 名 老师, pupil 名 学生"),
    _names("knight 名 骑士, squire 名 侍从"),
    _names("master 位 师傅, apprentice 个 徒弟"),
    _names("bodyguard 名 保镖, singer 名 歌手"),
    _names("lawyer 名 律师, client 名 当事人"),
    _names("manager 名 经纪人, boxer 名 拳手"),
    _names("editor 名 编辑, writer 名 作家"),
    _names("nanny 名 保姆, prince 位 王子"),
]
BEASTS = _names("dog 条 狗, goose 只 鹅, monkey 只 猴子, tiger 只 老虎, leopard 只 豹子")

KEEPERS_AND_ANIMALS = [
    _names(
        "zookeeper 名 饲养员, lion 头 狮子, tiger 只 老虎, zebra 匹 斑马, ostrich 只 鸵鸟, camel 头 骆驼,"
        "gorilla 只 大猩猩, hyena 只 鬣狗, kangaroo 只 袋鼠"
    ),
    _names(
        "farmer 名 农夫, dog 条 狗, cat 只 猫, pig 头 猪, mule 头 骡子, goose 只 鹅, rooster 只 公鸡,"
        "horse 匹 马, bull 头 公牛"
    ),
    _names(
        "ranger 名 护林员, fox 只 狐狸, badger 只 獾, otter 只 水獭, eagle 只 老鹰, squirrel 只 松鼠,"
        "hedgehog 只 刺猬, weasel 只 黄鼠狼"
    ),
    _names(
        "vet 名 兽医, parrot 只 鹦鹉, hamster 只 仓鼠, ferret 只 雪貂, lizard 只 蜥蜴, rabbit 只 兔子,"
        "snake 条 蛇, cat 只 猫"
    ),
    _names(
        "witch 名 女巫, dragon 条 龙, phoenix 只 凤凰, unicorn 只 独角兽, toad 只 蟾蜍, raven 只 乌鸦,"
        "spider 只 蜘蛛"
    ),
]

CHILDREN = _names("boy 个 男孩, girl 个 女孩")
ADULTS = _names(
    "doctor 名 医生, nurse 名 护士, farmer 名 农夫, soldier 名 士兵, teacher 名 老师, painter 名 画家,"
    "chef 名 厨师, miner 名 矿工, reporter 名 记者, judge 名 法官, lawyer 名 律师, engineer 名 工程师"
)
CARGO = _names("crate 个 木箱, barrel 个 酒桶, statue 座 雕像, anvil 个 铁砧, vase 个 花瓶, sack 个 麻袋")

JUG_NAMES = ("ABCDE", "PQRST")
