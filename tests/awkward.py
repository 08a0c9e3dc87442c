"""Words that ARFF must quote or escape, and a file that holds them all."""

AWKWARD_WORDS = [
    *("?", "", " a ", "a,b", "{x}", "}", "50%", "it's", 'say "hi"', "C:\\new", "end\\", "\\101", "@data"),
    *(
        "a\tb",
        "a\nb",
        "a\rb",
        "\x017",
        "\x1a",
        "\x1b[0m",
        "\x7f",
        "\xa0",
        "晴天",
        "дождь",
        "😀",
        "NaN",
        "1",
        "1.0",
    ),
]


def _in_octal(word):
    return "'" + "".join(f"\\{ord(c):03o}" if c.isascii() else c for c in word) + "'"


def awkward_arff(words=AWKWARD_WORDS):
    header = [
        "@relation 'a {relation}, 100%'",
        f'@attribute "owner\'s" {{{",".join(map(_in_octal, words))}}}',
        "@attribute '?' real",
        "@attribute '{when}' date 'dd/MM/yyyy HH:mm'",
        "@attribute remark string",
        "@attribute nothing {}",
        "@attribute 类别 {是,否,unused}",
        "@data",
    ]
    rows = [
        f"{word},{row / 7},'{row + 1:02}/01/2024 08:30',{word},?,{'是否'[row % 2]},{{{row / 4}}}"
        for row, word in enumerate(map(_in_octal, words))
    ]
    return "\n".join(header + rows)
