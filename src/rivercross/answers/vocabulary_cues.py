"""Regular expressions for what an answer says about itself. They are matched against lower case."""

# Which part is the answer

FINAL = (
    r"(?:final|correct(?:ed)?|revised|real|actual) (?:answer|solution|sequence|plan|moves|list|version)"
    r"(?! [ab12] ?:)(?=[^.,\n]{0,30}[:\n\[(=]| (?:is|are)\b|[.,])|solution path|^\W{0,6}(?:answer|final"
    r"|答案?) ?:"
    r"|(?:最终|最后|正确|修正后)的?(?:答案|方案|解法|做法|步骤|解答)"
)
CORRECTION = r"correct|revis|actual|wait|however|instead|simpl|正确|修正|其实|不过"
FINAL_HINTS = "final|correct|revised|real |actual|answer|path|答|最|正确|修正"  # one is in every match
FRESH_START_HINTS = "start |again|redo|restart|attempt| try|重|尝试"
FRESH_START = (
    r"start (?:over|again|afresh)|(?:let me|let's|i'll|i will) (?:try again|redo|restart)"
    r"|(?:attempt #?[2-9]|(?:second|third|next|another|new) (?:attempt"
    r"|try))(?: \([^()\n]{1,20}\))?(?= ?[:\n])"
    r"|重新(?:开始|来|做|想)|重来|第[二三2-9]次尝试(?= ?[:\n])"
)
INTRODUCTION = (
    r"(?:solution|answer|steps|follows|plan|way|how|sequence|方案|解法?|步骤|答案?|如下|策略"
    r"|做法)[^.:。\n]{0,25}:"
)
PHASE = (  # a heading over some of a plan's steps
    r"[#*\s]*+(?:第.阶段|阶段.|(?:phase|stage) \w{1,5}) ?[:—–-] ?[^.,;。\n→←]{0,60}"
)
EXAMPLE = (
    r"\b(?:example|e\.g|like (?:this|so)|such as|if\b.*\b(?:write|reply|say|put|answer with))\b"
    r"|例如|比如|示例|(?:如果|若).*[写答]"
)
WITHDRAWAL = (
    r"\b(?:(?:that|this|it)(?:'s| is| was) (?:wrong|incorrect|no good|not (?:right|correct|valid))|my mistake"
    r"|made (?:a mistake|an error)|oops|scratch that|ignore (?:that|this|the above)|disregard|never mind"
    r"|(?:that|this|it) (?:does ?n[o']t work|won't work|fails|breaks|violates)|dead end|undo (?:that|this"
    r"|step|the last)|just kidding)\b"
    r"|不对[,.。!]|错了|有误|行不通|撤销|撤回|算了|~~\w"
)
GOING_ON = r"^\W*(?:and|then|next|finally|lastly|\+)\b|\[|然后|接着|最后"  # after a list
SUPPOSING = r"\b(?:if|otherwise|would|unless)\b|如果|否则|若"
AMENDMENT = (
    r"\b(?:edit|correction) ?:|\bi meant\b|\b(?:skip|omit|remove|delete|swap|replace|change"
    r"|ignore) (?:the \w+ )?steps?\b"
    r"|\bsteps? \d+ (?:should|must) |更正|应改为|笔误|(?:跳过|删掉|去掉)第.{1,3}步|第.{1,3}步(?:应该?"
    r"|改)[是为成]"
)
VARIANT = r"\b(?:also|(?:an)?other|alternative\w*|can|could)\b|也可|可以"  # a change that is only allowed
NUMBERED_ANSWER = (
    r"\b(?:option [a1]|(?:option|solution|answer|plan|method|way) #?[b2])\b|第二种|(?:方案|方法|解法"
    r"|算法)[二2b]"
)
SOLUTION_HEADING = (
    r"^[^\w\n]{0,9}(?:(?:solution|method|option|approach|number) ?#?[1-8ab]\b"
    r"|(?:方案|方法|解法?)[1-8一二三四]|第[1-8一二三四]种|(?:first|second) (?:solution|method|way)\b)"
)
BEST = r"\b(?:optimal|best|better|shortest|fastest)\b|最优|更优|最佳|最快|最短|推荐"  # in such a heading
ALTERNATIVE = (
    rf"{NUMBERED_ANSWER}|\b(?:alternative(?:ly)?|(?:another|other|second) (?:\w+ )?(?:way|solution|method"
    r"|approach)"
    r"|(?:first|former) (?:one )?is my)\b|^\W*or\b|也可能是|也可以是|或者|另一种|另解"
)

# Whether there is a solution

_VALID = r"(?:(?:valid|possible|feasible|legal|safe|such|real) ){0,2}"
NO_SOLUTION = (
    rf"\bno {_VALID}(?:solutions?|sequence|schedule|strategy)\b|\b(?:unsolv(?:e)?able|insoluble)|(?:not"
    r"|n'?t) (?:be )?(?:solv(?:able|ed)|done|doable)"
    r"|(?:not|n't) (?:have )?(?:a|any) solution|solution does ?n[o']t exist|zero solutions"
    r"|(?:solvable|possible)\W{1,4}false|solution\W{1,4}(?:none|null)"
    r"|无解|[没无]有?(?:可行的?)?(?:解|答案|方案)|不可解|无法求?解|解不[出了]|不存在.{0,12}(?:解|方案|方法"
    r"|走法)|[过渡]河失败"
)
IMPOSSIBLE = (
    rf"\bimpossible|(?:not|n't) (?:\w+ly )?(?:possible|feasible|achievable|reachable)|\bno {_VALID}way"
    r"|(?:not|n't) any way"
    r"|\b(?:infeasible|unreachable|unachievable|unattainable)|不可能|不可行|做不到|办不到|完不成|实现不了"
)
CANNOT = r"\bcan ?not\b|\bcan'?t\b|\bcan never|无法|不能|没有?办?法|[量分]不出|得不到|过不[了去]"
CANNOT_BE = r"(?:can ?not|can't) be (?:met|achieved|reached|satisfied)"  # said of a limit
# What must be impossible for the puzzle to be so: "to measure 4 litres", and not "to leave the goat"
THE_TASK = (
    r"\b(?:solv|measur|obtain|achiev|accomplish|succeed|split|divid|puzzle|problem|task|riddle|goal)"
    r"|\b(?:get|reach|make|produce|have|up with) (?:exactly )?\d|\bdo (?:it|this|so)\b"
    r"|\d (?:\w+ )?is (?:not|im)"
    r"|\b(?:transport|ferry|get|bring|take) (?:them )?(?:all|every)"
    r"|\b(?:everyone|everybody|everything|all)\b.{0,50}\b(?:across|over|cross|side|bank)|\bcross .{0,20}\d"
    r"|完成|做到|实现|解决|量不?出|得不?到|[平均]分|分不?出|[这此本]道?个?问?题|(?:全部|所有|都"
    r"|全员).{0,12}[过渡到]|过不[了去]"
)
MAY_NOT, TO_CROSS = "不能", r"[过渡][河桥]"  # together they state a rule; otherwise crossing is the task
BARE_SUBJECT = (  # "It is impossible with these jugs", where the task goes without saying
    r"(?:^|[:,] ?|\b(?:it|this|that|you|they|answer)(?:'s| is| was)? (?:\w+ly |just |indeed )?|[这那]是?"
    r"|结论是|答案是)"
    r"(?:{cannot})(?:的|\W*$|\s*[,:(—–-]| (?:with|using|under|given|because|since|as|here|in (?:this|\d)"
    r"|within)\b)"
)
HEDGE = (  # ahead of a claim
    r"\b(?:if|unless|whether|maybe|perhaps|might|may|possibly|probably|look\w*|sure|doubt|wonder|at first|say"
    r"|thought|i (?:can ?not|can't|have no)|(?:not|n't|nothing is) impossible)\b"
    r"|如果|若是|假如|要是|除非|暂时|[暂尚]无|还没有|[^不]可能|也许|或许|大概|似乎|好像|看似|看起来|是否|不知道|不确定"
    r"|乍看|以为"
    r"|我(?:没有|无法|不能)|(?:不是|并非|不可能)(?:无解|不可能)"
)
PREMISE = r"^(?:so|thus|therefore),? if\b.*, then\b"  # of a conclusion, where "if" is no hedge
AFTERTHOUGHT = r"\b(?:yet|so far|for me|at first|or (?:is|may|not))\b|\?|吗"  # anywhere in it
SEEMING = r"\b(?:seem|appear)"  # a hedge, except in the closing words of a long answer
FASTER = r"\b(?:fewer|less|shorter|faster|quicker|better|under \d|below)|更[少短快好优]|少于"
NARROWER = (
    r"\b(?:at once|directly|simultaneously|same time|(?:in|into|with) (?:just |only )?(?:one|a single|either)"
    r"|without (?:bring|tak|return))|一次性?就?|同时|直接|(?<!优)先|\bfirst\b"
)
SOLVABLE = (
    r"(?<!not )(?<!n't )\b(?:solvable|(?:is|it's) (?:indeed |actually )?possible|can be (?:done|solved)"
    r"|(?:there is|has) a solution|(?<!no )solution exists)\b(?!\W{1,4}false)"
    r"|\bnow,? (?:you |we )?(?:will |should )?have exactly|\b(?:you|we) (?:will |should )?now have exactly"
    r"|(?<!没)有解|可以做到"
)
CHANGE_OF_MIND = r"\b(?:actually|wait|after all|in fact|have exactly)\b|其实|实际上|^.{0,24}$"
CLAIM_HINTS = "no |not |n't|cant|never|possib|solv|solu|feasib|able|done|exactly|无|没|不|解|败|做"
SHORT_CLAIM = (  # the whole of an answer
    r"(?:(?:it|this|(?:the|this) (?:puzzle|problem))(?: is|'s) )?(?:impossible|unsolvable|not possible)"
    r"|(?:there(?: is|'s) |(?:the|this) (?:puzzle|problem) has )?no solution(?: exists)?"
    r"|(?:[这此本]道?题)?(?:无解|没有解)|不可能"
)
JUDGES_NO = r"no|-1|none|null|false|fail(?:ed|ure)?|no answer|失败"  # all that a program may print
GOAL = r"goal|target|final|\bend\b|目标|终止"
NO_STATE = r"(?:pour|transfer|gcd|倒水?) ?$"  # before two numbers in brackets
NOT_REACHED = (
    r"\b(?:not|never|cannot|needs?|wants?|goal is|target is)\b|n't|不|没|未|还[要需差]|目标(?:状态)?[是为]"
)

# Names that an answer gives

_LABEL = r"(?<![A-Za-z])(?P<label>[A-Z][a-z]{0,15}|[\u4e00-\u9fff]{1,2}?)"
NUMBER_NAMED = (  # "Ann takes 5 minutes", "call the 5-litre jug A"
    rf"{_LABEL} ?(?:[(=:–—-]|(?:takes|needs|is|holds|be|can cross in|crosses in)(?: the| a)?|the|需要?|要"
    r"|用时?|[是为])? ?"
    r"(?<![A-Z])(?P<number>\d{1,9})(?![\d,]\d)",
    r"(?P<number>\d{1,9})[ -]?(?:[a-z]{1,9}|L|升|分钟)[ 的]?(?:[a-z]{3,9}|.{1,2}?)? ?(?:\(|记?为|as |is "
    r"|= ?| )(?:[Jj]ug )?"
    r"(?P<label>[A-Z])(?![A-Za-z])",
)
KIND_NAMED = (  # "M = monk", "monks (M)"
    r"(?<![A-Za-z])(?P<label>[A-Za-z]) ?(?:=|(?:for|stands for|denotes|represents|be) (?:an? |the )?|表示"
    r"|代表) ?(?P<name>\w{1,30})",
    r"(?P<name>[^\W\d]{1,30}) ?(?:\(| by | as |记为)(?P<label>[A-Za-z])(?![\w'])(?= ?(?:[),.]|and|$))",
)

# The numbers of steps. Each has one group, for the number.

_N = r"(\d{1,6}|[一二三四五六七八九十]{1,3})"
_WORD = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_STEP = r"(?:step|trip|move|crossing|round|turn|pass|journey|pour|action)"
STEP_MARKS = (
    rf"\b(?:step|trip|crossing|round|turn|步骤) ?#?({_N[1:-1]}|(?<= )(?:{_WORD})(?= ?[:.]))\b",
    r"\b(?:move|pour|action) ?#?(\d{1,6})(?= ?(?:[:)]|[.–—-] ))",
    rf"第 ?{_N} ?[步次趟轮回]",
    rf"\b(first|second|third|fourth|fifth|sixth|seventh|eighth) {_STEP}(?= ?(?:[:(,–—-]|$))",
    rf"\b(\d{{1,3}})(?:st|nd|rd|th) (?:and final )?{_STEP}(?= ?(?:[:(,–—-]|$))",
    rf"\({_N}\)(?! ?(?:and|&|[-=]+>|→|,|\(|returns|cross|\s*+[返回]))",
    rf"(?:(?<![\w.,(])|(?<=[为是下])|(?<=\.\.)){_N}(?:\.(?!\d)|\)|、(?!\d{{1,3}}[^\d个名只升位])|:(?=\s)|(?<=^\d)-(?=[a-z]{{3}}))",
)

# What the heading of a table's column, or the key of a JSON object, may contain. The first that fits counts.

JUG_HEADING = r"\d|jug|bucket|[桶壶瓶杯]"
COLUMNS = {
    "before": r"before|之前|前$",
    "state": r"after|state|result|outcome|remain|wait|behind|status|level|position|location|bank|side|shore"
    r"|^(?:left|right|east|west|start|near|far)\b|^across$|状态|结果|之后|剩|留|现有|位置|情况|岸$",
    "remark": r"note|comment|reason|why|explan|safe|valid|check|time|min|cost|total|elapsed|clock"
    r"|备注|说明|时|安全|累计",
    "way": r"direction|\bway\b|\bdir\b|方向|往返|去/?回",
    "from": r"^from\b|^source|^origin|^从|^起点$",
    "to": r"^to\b|^into|^target|^destination|^到|^终点$",
    "amount": r"^(?:amount|volume|quantity|lit(?:re|er)s|gallons|poured|水量|倒出量|升数)",
    "return": r"return|back|返|回",
    "step": r"^(?:step|#$|no\b|n$|trip|turn|round|(?:move|crossing) ?(?:#|no|num))|步|序|次|趟",
}
