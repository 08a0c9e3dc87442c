"""A colour for each class, the same in every view."""

from dtree_cli.core.tree import NO_CLASS

# Okabe and Ito's colours for colour-blind readers, then Paul Tol's. Neighbours differ in lightness too,
# so that they stay apart in greyscale.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#F0E442", "#CC79A7", "#D55E00", "#56B4E9"),
    *("#332288", "#BBCC33", "#882255", "#44BB99", "#663333", "#FFAABB", "#117733"),
    *("#DDCC77", "#AA4499", "#99DDFF", "#666633", "#EE8866", "#225555"),
)
GREY = "#9AA0A6"

INK = "#1F2328"
SOFT_INK = "#454C54"
LINE = "#6E7781"
FADED_LINE = "#B8BFC7"


def colour_of(label: int) -> str:
    return GREY if label == NO_CLASS else COLOURS[label % len(COLOURS)]


def tint(colour: str, strength: float = 0.2) -> str:
    """The colour thinned with white, as a ground for dark text."""
    return "#" + "".join(f"{round(255 - (255 - part) * strength):02X}" for part in bytes.fromhex(colour[1:]))
