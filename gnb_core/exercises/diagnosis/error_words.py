"""What to say about each of Python's usual errors.

Each rule is a pattern, and the words for it. The first that matches is used. A pattern is searched
in Python's message, then " @ ", then the line of code. In the words, {0} is the pattern's first
group, and {a[0]} is the same group read as the name of a type.
"""

TYPES = {
    **dict.fromkeys(["float", "numpy.float64", "numpy.int64", "Fraction"], "a number"),
    **dict.fromkeys(["function", "builtin_function_or_method", "method", "type"], "a function"),
    **{name: f"a {name}" for name in ["list", "dict", "tuple", "set", "slice", "module"]},
    **{f"dict_{part}": f"the result of `.{part}()`" for part in ["keys", "values", "items"]},
    **{name: f"the result of `{name}`" for name in ["zip", "map", "range", "enumerate"]},
    "int": "a whole number",
    "str": "text",
    "bool": "True or False",
    "NoneType": "`None`",
    "numpy.ndarray": "a NumPy array",
    "generator": "a comprehension without square brackets",
}
_MODULES = {"np": "numpy as np", "pd": "pandas as pd", "gnb": "gnb_core as gnb"}
_MODULES |= {name: name for name in ["math", "random", "statistics", "numpy", "copy", "fractions"]}
_SOURCES = {"Fraction": "fractions", "NormalDist": "statistics"}
_SOURCES |= {"Counter": "collections", "defaultdict": "collections"}
_MATH = {name: name for name in ["sqrt", "exp", "log", "pi", "e", "prod"]} | {"ln": "log"}
IMPORTS = {
    **{name: f"Put `import {what}` above your function." for name, what in _MODULES.items()},
    **{name: f"Put `from {m} import {name}` above your function." for name, m in _SOURCES.items()},
    **{n: f"Write `math.{m}`, with `import math` above your function." for n, m in _MATH.items()},
    **{name: f"Write `{name.title()}`, with a capital letter." for name in ["true", "false"]},
    **dict.fromkeys(["length", "size"], "Write `len(items)` for the number of items."),
    "count": "Start a counter with `count = 0`. `len(items)` gives the number of items in a list, "
    "and `items.count(x)` counts one value.",
    "split": 'To split text, put `.split` after it: `line.split(",")`. For your function from '
    'lesson 02, run `split = gnb.use("split")`.',
    "append": "Put `.append` after the list: `items.append(x)`.",
    "shuffle": "Write `random.Random(seed).shuffle(items)`, with `import random` above.",
}
_IN_PLACE = (
    "`append`, `extend`, `sort` and `shuffle` change a list but return `None`, so use them on a "
    "line of their own, with no `=` or `return`."
)
_SORTED = "`sorted(items)` returns a sorted copy."
_EMPTY = "To make an empty dict, write `{}`."
_GET = "`.get(key)` gives `None` for a new key: use `.get(key, 0)`."
_PRINT = "`print` shows a value, but it gives `None`."
NONE_FROM = f"{_IN_PLACE} {_SORTED} {_GET} {_PRINT}"
ROW = "Remember that a row ends with its class, which is text: `row[:-1]` leaves it out."
_ONE = "Use a loop to take the items one at a time, or `len(...)` if you need their number."
_PAIRS = "`for key, value in my_dict.items()` gives a dict's pairs."
_VALUE = "For a dict, `my_dict[key]` gives one value."
_KEYS = "A loop over a dict gives only its keys: add `.items()` to get pairs."
_SUM = "`sum` of a dict adds its keys, so write `sum(my_dict.values())`."
_LARGEST_KEY = "`max` of a dict gives a key. For the largest value, write `max(my_dict.values())`."
_LOOPS = (
    "`for item in items` gives the items themselves. `for i in range(len(items))` gives their "
    f"positions. {_PAIRS}"
)
_AS_KEY = "If the text is a key, start with an empty dict, `{}`, and not with `[]`."
_PAIR_AS_KEY = "If the pair is a key, start with a dict, `{}`."
_POSITIONS = "A loop over a list gives its items. For their positions, use `range(len(items))`."
# Sentences that are left out unless the learner's code, or a variable's kind, matches the pattern.
ASIDES = {
    ROW: "numbers and text",
    _IN_PLACE: r"(=|return).*(append|extend|sort|shuffle)\(",
    _LARGEST_KEY: r"(?s)(?=.*(a dict of|Counter\()).*\bmax\(",
    _SORTED: r"\.sort\(",
    _EMPTY: r"= *\[\]",
    **dict.fromkeys([_AS_KEY, _PAIR_AS_KEY], r"= *(\[\]|list\(\))"),
    _POSITIONS: r"(?s)for (\w+) in .*\[\1\]",
    _GET: r"\.get\([^,]*\)",
    _PRINT: r"(=|return) *print",
    **dict.fromkeys([_PAIRS, _VALUE, _KEYS, _SUM], "a dict of"),
}
_NUMBER = r"(?:int|float|Fraction|bool|numpy\.\w+64)"
_MANY = r"(list|tuple|dict|set|dict_\w+|zip|map|range|generator)"
_METHODS = "items|keys|values|split|strip|copy|append|count|sort|pop|exp|sqrt|log"
_FUNCTION = r"(?:builtin_function_or_method|method|function)"

ERRORS = {
    r"^EndlessLoopError": "Your code has a loop that never ends. In a `while` loop, something "
    "must change so that the condition becomes false. A `for` loop must not add items to the list "
    "that it is looping over.",
    r"^InputError": "`input()` cannot ask a question during the check. Your function gets its "
    "values as arguments: the names in its `def` line. Remove `input` and use those names.",
    r"^BorrowedError": "Your function calls `gnb.use` or `gnb.check` for this same exercise. "
    "Remove that call from the function, and calculate the answer with your own code.",
    r"^RecursionError": "A function calls itself without end. Inside a function, its own name "
    "means the function again. Call another function there, or write out the calculation.",
    r"^UnboundLocalError.*?'(\w+)'.* @ .*(?<![\w.])\1\(": "`{0}` is the name of a function, and "
    "you also use it for a variable, as in `{0} = {0}(...)`. Give the variable another name.",
    r"(?:local|free) variable '(\w+)'": "`{0}` is used before it has a value. Give it a first "
    "value inside your function, before any loop or `if`. A sum starts at 0, a product at 1, and "
    "a list at `[]`.",
    r"^ZeroDivisionError": "This line divides by zero.",
    r"math domain error|expected a (positive|nonnegative) input": "`math.sqrt` cannot take a "
    "negative number, and `math.log` cannot take 0 or a negative number. Check the value that "
    "this line gives it.",
    r"^OverflowError": "A number became too large for Python. Check the signs and the brackets "
    "in your powers and in `math.exp`.",
    r"^ModuleNotFoundError|^ImportError": "Python cannot find what this line imports. Check its "
    "spelling and its capital letters.",
    r"NoneType": f"A value on this line is `None`, which means no value. {NONE_FROM}",
    r"'ellipsis'": "The three dots `...` only mark the place for your code. Replace them.",
    # Calls
    rf"{_FUNCTION}'? object is not subscriptable|type '\w+' is not subscriptable": "This line has "
    "square brackets after a function. A function needs round brackets, as in `items.append(x)` "
    "or `len(items)`.",
    rf"\b{_FUNCTION}\b.* @ .*math\.exp *\*\*": "`math.exp` is a function. Write e to the power x "
    "as `math.exp(x)`, with no `**`.",
    rf"\b{_FUNCTION}\b.* @ .*\.({_METHODS})\b(?! *\()": "`.{0}` is a function, and it only runs "
    "when round brackets follow it. Write `.{0}()`, with any arguments between the brackets.",
    r"'float' object is not callable @ .*math\.(pi|e) *\(": "`math.{0}` is a number, so no "
    "brackets follow it. e to the power x is `math.exp(x)`.",
    r"'module' object is not callable": "This line calls a module. Name a function inside the "
    "module, as in `math.sqrt(x)` or `random.shuffle(items)`.",
    rf"'({_NUMBER})' object is not callable": "Round brackets come straight after a number, so "
    "Python tries to call it. To multiply, write the `*`, as in `2 * (a + b)`.",
    r"'([\w.]+)' object is not callable": "Round brackets come after {a[0]}, which is not a "
    "function. To take out an item, use square brackets.",
    r"append\(\) takes exactly one argument \([2-9]": "`append` adds one item. To add a pair, put "
    "the pair in its own brackets: `items.append((a, b))`.",
    r"(\w+)\(\) (?:takes|missing|got)|^TypeError: (\w+) expected .*argument": "`{0}{1}` got the "
    "wrong number of arguments, or a wrong name for one. Check the commas and the brackets. "
    "Python's message, below, says what it takes.",
    r"both arguments should be Rational": "`Fraction(a, b)` needs two whole numbers: the count "
    "and the total. Do not divide first. If a value is a float, divide with `/` instead.",
    r"Invalid literal for Fraction: (.*) @": "`Fraction` got the text `{0}`. It needs two whole "
    "numbers: the count and the total.",
    # Dots
    r"module 'math' has no attribute '(\w+)'": "`math` has nothing named `{0}`. It has `sqrt`, "
    "`exp`, `log`, `pi` and `prod`. `sum`, `len`, `abs`, `max` and `round` need no `math.`.",
    r"module '([\w.]+)' has no attribute '(\w+)'": "`{0}` has nothing named `{1}`. Check the "
    "spelling, and the capital letters.",
    r"'(\w+)' object has no attribute '(?:len|length|size|shape)'": "Write `len(items)` to get "
    "the number of items in {a[0]}.",
    r"'(list|dict\w*)' object has no attribute '(sum|max|min|mean|std|sorted)'": "`.{1}` does not "
    "work on {a[0]}. Put the values between the brackets of a function, as in `sum(values)`.",
    r"'list' object has no attribute '(add|push)'": "To add an item to a list, use `.append`.",
    r"'list' object has no attribute 'shuffle'": "A list has no `.shuffle`. Copy the list, then "
    "write `random.Random(seed).shuffle(copy)` on a line of its own.",
    r"'dict' object has no attribute '(append|add|extend)'": "A dict has no `.{0}`. Store a value "
    "with `my_dict[key] = value`. To add to a list that is in the dict, write "
    "`my_dict[key].append(item)`. An empty list is `[]`.",
    r"'(dict\w*)' object has no attribute '(index|count|sort)'": "`.{1}` works on a list, and "
    "not on {a[0]}. To search a dict, loop with `for key, value in my_dict.items()`.",
    r"'dict' object has no attribute '(key|value|item)'": "Write `.{0}s()`, with an s.",
    r"'([\w.]+)' object has no attribute '(items|keys|values|get)'": "`.{1}` works on a dict, but "
    "the value before the dot is {a[0]}. To loop over a list, write `for item in items`. To make "
    "an empty dict, write `{{}}`.",
    r"'([\w.]+)' object has no attribute '(append|extend)'": "`.{1}` works on a list, but the "
    "value before the dot is {a[0]}. Start it as an empty list, `[]`.",
    r"'([\w.]+)' object has no attribute '(split|strip|lower)'": "`.{1}` works on text, but the "
    "value before the dot is {a[0]}. A list is already in separate items: loop over it.",
    r"'([\w.]+)' object has no attribute '(iloc|loc|sample|columns|groupby|value_counts|tolist)'": (
        "`.{1}` belongs to pandas or NumPy, but the value before the dot is {a[0]}. Use a loop."
    ),
    r"'([\w.]+)' object has no attribute '(\w+)'": "The value before `.{1}` is {a[0]}, which has "
    "no `.{1}`. Check the spelling, and check that the right variable is before the dot.",
    # Square brackets
    r"^KeyError: (-?\d+|slice.*?) @|unhashable type: 'slice'": "This line uses a position on a "
    "dict, but the dict has no such key. A dict is read by key, and not by position. Loop with "
    "`for key, value in my_dict.items()`.",
    r"^KeyError: (.*) @ (\w+)\[(.+)\](\.append| *\+= *\[)": "`{1}` has no key `{0}` yet, so there "
    "is no list to add to. First write `if {2} not in {1}:`, and under it `{1}[{2}] = []`.",
    r"^KeyError: (.*) @ .*\]\[.*=": "The dict has no key `{0}`, so there is nothing for the second "
    "square brackets to look in. For a pair as one key, write `my_dict[(a, b)]`.",
    r"^KeyError: (.*) @ .*?(\w+)\[([^]]+)\] *(\+=|\+ 1)": "`{1}` has no key `{0}` yet, so there is "
    "no count to add to. `{1}[{2}] = {1}.get({2}, 0) + 1` starts a new key from 0.",
    r"^KeyError: (-?\d+\.\d\S*) @": "The dict has no key `{0}`. Square brackets go from a key to "
    "its value, and never from a value to its key. Loop with `for key, value in my_dict.items()`.",
    r"^KeyError: (.*) @": "The dict has no key `{0}`. Where a key can be missing, test it first "
    "with `if key in my_dict`. For a count, `my_dict.get(key, 0)` gives 0 for a missing key.",
    r"unhashable type: 'list' @ .*\[\w+, *\w+\]": "A list cannot be a key of a dict, but a tuple "
    "can. Write the pair in round brackets: `(a, b)`.",
    r"unhashable type: '([\w.]+)'": "This line uses {a[0]} as a key of a dict, or as an item of a "
    "set. A key must be one value, such as a word, or a tuple: `(a, b)`. If you need the "
    "list's items, loop over it, or take one with square brackets.",
    r"assignment index out of range": "`items[i] = x` only replaces an item that is already in "
    "the list. To add a new item, use `items.append(x)`.",
    r"^IndexError": "This line asks for a position that does not exist. Positions start at 0, so "
    "a list of 3 items has positions 0, 1 and 2. The last item is always at `[-1]`.",
    r"slice indices must be": "A position in `[start:stop]` must be a whole number. `round(x)` "
    "gives a whole number, but `/` and `round(x, 0)` give a float.",
    r"string indices must be": "The value before the square brackets is text, and not a list or a "
    f"dict. {_KEYS}",
    r"only integer scalar arrays": "A list takes one position at a time, and this line gives it a "
    "whole array. Loop over the positions, as in `[items[i] for i in positions]`.",
    r"indices must be .*not tuple": "The square brackets after a list hold a pair, but a list "
    "takes one position. Write `rows[i][j]` for a list of lists, and `[start:stop]` for a part. "
    + _PAIR_AS_KEY.replace("{}", "{{}}"),
    r"indices must be .*not str": "The square brackets after a list hold text, but a list takes a "
    f"position. {_AS_KEY} {_POSITIONS} {_PAIRS}".replace("{}", "{{}}"),
    r"indices must be .*not ([\w.]+)": "The square brackets hold {a[0]}, but a position must be a "
    f"whole number, such as 0 or 1. {_LOOPS}",
    r"'(dict_\w+|zip|map|set|generator)' object (is not subscriptable|has no len)"
    r"|type '(zip|map|generator)' has no len": "This value is not a list yet, so it has no "
    "positions. Put `list(...)` around it, or loop over it.",
    r"'([\w.]+)' object is not subscriptable|invalid index to scalar": "Square brackets come after "
    f"a single value, which has no items. Did you take an item out of it twice? {_LOOPS}",
    r"'([\w.]+)' object does not support item": "This line changes an item of {a[0]}, which "
    "Python does not allow. Build a new list, `[]`, or a new dict, `{{}}`.",
    # Loops and unpacking
    r"values to unpack.* @ .*\bfor .* in (?!zip|enum)\w+(\(\w+\))? *[]:})]": "The names after "
    f"`for` do not match the parts of each item. {_KEYS}",
    r"not enough values to unpack \(expected 3, got 2.* @ .*(zip|enumerate)": "`{0}` gives two "
    "values here, but the line has three names. If one value is a pair, give it one name, and "
    "unpack it on the next line: `a, b = pair`.",
    r"unpack.* @ .*\bfor .* in \(?(\w+)(?:,| and) *(\w+)": "This loop does not pair the items of "
    "the two lists. `zip({0}, {1})` does.",
    r"cannot unpack non-iterable.* @ [\w, ]+= *\d+$": "This line has several names, but only one "
    "value. Give each name its own value: `a, b = 0, 0`.",
    r"(too many|not enough) values to unpack \(expected (\d+)": "This line has {1} names to fill, "
    "but there are {0} values for them. Each value needs one name.",
    r"cannot unpack non-iterable ([\w.]+)": "This line has several names to fill, but it gets "
    "{a[0]}, which is a single value. Use one name. Or get pairs from `zip(a, b)`, "
    "`enumerate(items)` or `my_dict.items()`.",
    r"argument of type '([\w.]+)' is not (?:a container or )?iterable": "`in` searches a list or a "
    "dict, but the value after it is {a[0]}. Check what that variable holds. If you want to "
    "compare two values, write `==`.",
    rf"'({_NUMBER})' object is not iterable.* @ .*(sum|max|min)\(": "This "
    "line gives a single number where a list is needed. `{1}` takes one whole list, as in "
    "`{1}(values)`, and so does a `for` loop. To add two numbers, use `+`.",
    r"'([\w.]+)' object is not iterable.* @ .*(\+=|\.extend)": "`+=` and `.extend` join a list to "
    "a list, but this line gives {a[0]}. To add one item, use `.append(item)`.",
    r"'([\w.]+)' object is not iterable": "This line needs a list to "
    "loop over, but it gets {a[0]}. Loop over the list itself, or use `range(len(items))` to loop "
    "over its positions. To repeat something n times, use `range(n)`.",
    r"'([\w.]+)' object cannot be interpreted as an integer": "This line gives {a[0]} where a "
    "whole number is needed, as in `range(3)`. For a list's positions, write `range(len(items))`.",
    r"type '([\w.]+)' has no len": "`len` counts the items of a list, but this line gives it "
    "{a[0]}. Check the variable, and check where the bracket of `len(...)` closes.",
    r"changed size during iteration": "This loop adds or removes keys of the dict that it is "
    "looping over. Put the results in a new dict.",
    r"(max|min)\(\) .*empty": "`{0}` got an empty list. Fill the list before this line.",
    r"is not in list|x not in list": "This line looks for a value that is not in the list. "
    "`items.count(value)` gives 0 for such a value, and `value in items` gives False.",
    # Arithmetic
    r"for \^": "In Python, `^` is not a power. Write `**`.",
    r"for ([&|])": "`{0}` does not work on these values. To join two conditions, "
    "write `and` or `or`.",
    r"could not convert string to float: (.*) @": "`float` got the text `{0}`, which is not one "
    "number. Convert only the measurements, one at a time, after the line is split at its commas. "
    + ROW,
    r"invalid literal for int.*: (.*) @": "`int` got the text `{0}`, which is not a whole number. "
    f"Use `float` for a measurement. {ROW}",
    rf"(\w+)\(\) argument must be .*not '{_MANY}'": "`{0}` takes one value, but this line gives it "
    "{a[1]}. Use a loop to convert the items one at a time.",
    rf"must be (?:a )?real number, not {_MANY}": "A `math` function takes one number, but this "
    "line gives it {a[0]}. Use a loop to take the items one at a time, or add them with `sum`.",
    r"only concatenate (list|tuple) \(not \"([\w.]+)\"": "This line uses `+` between {a[0]} and "
    "{a[1]}. To add an item to a list, use `.append(item)`. To add numbers, first take them out "
    "of the {0}.",
    r"for (?:[-/]|-=|/=): 'list' and 'list'|multiply sequence by non-int of type 'list'": "Python "
    "does not calculate with two whole lists. Loop with `for a, b in zip(first, second):`, and "
    "calculate with one pair at a time.",
    r"multiply sequence by non-int": "This line multiplies a list, a tuple or text, where a number "
    f"is needed. {_ONE} {_VALUE}",
    rf"for \+: 'int' and '{_MANY}'.* @ .*\bsum\(": "`sum` adds numbers, but each item here is "
    "{a[0]}. Loop over the items, and add the number that you need from each, such as its `len`.",
    rf"(?:for|^TypeError:) '?(\S+?)'?(?: or pow\(\):|:| not supported .* of) (?=.*'{_MANY}')"
    r"'([\w.]+)' and '([\w.]+)'": "This line uses `{0}` between {a[2]} and {a[3]}, but it needs "
    f"two numbers. {_ONE} {_VALUE}",
    r"for \+: '\w+' and 'str' @ .*\bsum\(": f"`sum` adds numbers, but it got text. {_SUM} {ROW}",
    r"only concatenate str": "This line uses `+` between text and another kind of value. To add "
    "numbers, first make the text a number with `float`. An answer needs no words around it.",
    r"must be str, not|arg must be None or str": "The value before the dot is text, so the value "
    "between the brackets must be text too. Are the two swapped?",
    r"for (\S+?)(?: or pow\(\))?: .*'str'": "This line uses `{0}` on text, but it needs two "
    f"numbers. {_LARGEST_KEY} {_VALUE} {ROW}",
    r"^TypeError.*('str'|not str|dtype\('<U).* @": "This line has text where it "
    f"needs another kind of value. {_VALUE} {ROW}",
    r"bad operand type for .*'([\w.]+)'": f"This line needs a number, but has {{a[0]}}. {_ONE}",
    r"Seed must be|supported seed types|Cannot cast": "The seed must be a whole number. Use the "
    "argument `seed`.",
    r"truth value of an? \w+": "This condition compares a whole array, so it has many answers. "
    "Compare one item at a time.",
    r"p must be in the range": "`inv_cdf` takes a share between 0 and 1, but not 0 or 1 itself. "
    "Check the share that this line gives it.",
    r"": "Your code stopped with an error, on the line that is shown below.",
}

SYNTAX = {
    r"leading zeros.* @ .*\b(\d+),(0\d+)": "Python writes decimals with a point, and not a comma. "
    "Change `{0},{1}` to `{0}.{1}`.",
    r"'return' outside function": "`return` must be inside the function. Lines inside a function "
    "start with four spaces, and lines inside a `for` or an `if` with four more.",
    r"expected an indented block": "After a line that ends with a colon, the next line must start "
    "with four spaces more than that line.",
    r"unexpected indent": "This line starts with too many spaces. Start it directly under the line "
    "above. Add four spaces only after a line that ends with a colon.",
    r"unindent|tabs and spaces": "The spaces at the start of this line do not match the lines "
    "above. Use four spaces inside a function, and four more inside a `for` or an `if`.",
    r"character '([×·∙⋅])'|(?:syntax|comma).* @ .*[\w)\]]"
    r"(?<!for)(?<!if)(?<!in)(?<!return) ([xX]) (?!(?:in|if|for|and|or)\b)[\w(]": "Python does not "
    "multiply with `{0}{1}`. Write `*` in its place.",
    r"character '÷'": "Python does not divide with `÷`. Write `/` in its place.",
    r"character '²'": "Python does not know `²`. Write `** 2` in its place.",
    r"character '[−–—]'": "That line has a long dash. Type the minus sign on your keyboard, `-`.",
    r"character '([√π])'": "Python does not know `{0}`. Write `math.sqrt(...)` for a square root, "
    "and `math.pi` for pi.",
    r"invalid (non-printable )?character": "It has a sign that Python does not know. Use only "
    "plain signs: `*`, `/`, `-`, `**` and straight quotes.",
    r"'(.)' was never closed": "There is a missing bracket: a `{0}` is opened and never closed.",
    r"unmatched '(.)'|closing parenthesis '(.)'": "A `{0}{1}` has no opening bracket of the same "
    "kind. Count the brackets that open and close on this line.",
    r"line continuation": "To divide, write `/`. A `\\` means something else.",
    r"unterminated": "Some text has an opening quote and no closing quote. Add the closing quote.",
    r"invalid \w+ literal": "A number is joined to a name. To multiply, write the `*`, as in "
    "`2 * x`. A name cannot start with a digit.",
    r"call to 'print'": "`print` needs round brackets: `print(x)`.",
    r"@ else +if\b|@ elseif\b": "Write `elif` for `else if`.",
    r"@ else +[^:]": "`else` takes no condition. Write `else:`, or `elif` and the condition.",
    r"@ (Def|Return|For|If|Else|While|Import)\b": "Write `{0}` in small letters.",
    r"@ (?:.*: )?(.+?) *([-+])\2\s*$": "Python has no `{1}{1}`. Write `{0} {1}= 1`.",
    r"@ .*(&&|\|\|)": "Python has no `{0}`. Write `and` or `or`.",
    r"@ .*(=>|=<)": "Python has no `{0}`. Write `>=` or `<=`.",
    r"@ (if|elif|while) .*[^=!<>]=[^=]": "To compare two values, write `==`. A single `=` stores "
    "a value in a variable.",
    r"@ return\b[^(]*[^=!<>]=[^=]": "`return` takes only the answer, with no `=`: `return a / b`.",
    r"expected ':'|@ (def|for|if|elif|else|while)\b[^:]*$": "A line that starts with `def`, `for`, "
    "`if`, `else` or `while` must end with a colon. A loop has the form `for item in items:`.",
    r"@ (?:.*[\[(,=] *|for |if |return )?(class|lambda) *(?:[],)=:]|in |not |$)": (
        "`{0}` is one of Python's own words, so it cannot be a variable's name. Choose another "
        "name, such as `label`."
    ),
    r"cannot assign to function call.* @ \w\w+\(": "The left side of `=` cannot have round "
    "brackets. Use a variable's name. To store a value in a dict, write `my_dict[key] = value`.",
    r"cannot assign to|illegal expression for augmented": "The left side of `=` must be a "
    "variable's name, with no spaces or signs in it. The calculation goes on the right.",
    r"forgot a comma": "Two values stand side by side, with nothing between them. Add the missing "
    "comma, or a sign such as `*`.",
    r"@ (?!return|for|if|el|while|def|import|from)([A-Za-z]\w*) ([A-Za-z]\w*) *[-+*]?=[^=]": "A "
    "variable's name cannot contain a space. Write `{0}_{1}`.",
    r"": "Look there, and on the line above, for a missing bracket, colon, comma, quote or `*`.",
}
