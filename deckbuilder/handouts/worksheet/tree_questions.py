"""These questions are on the tree. They rest only on forks that the lineages settle."""

from collections.abc import Iterator

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import GENOME_SIZE
from deckbuilder.handouts.worksheet.blocks import Question
from deckbuilder.handouts.worksheet.evidence import HUMAN, Cards, Evidence
from deckbuilder.handouts.worksheet.tree import Node, has_full_lineage

_MOST_RELATIVES = 3


def closest_relative(data: Evidence, root: Node, groups: dict[Node, str]) -> Iterator[Question]:
    """Ask for a species' closest relatives. `groups` has the names that the drawing shows at its forks."""
    choices = [
        (tip.card, fork)
        for fork in root.walk()
        if fork is not root and len(members := fork.cards) <= _MOST_RELATIVES + 1
        # Where three branches meet, as those of human, chimpanzee and gorilla do, the closest is not shown.
        if len(fork.children) == 2 and all(map(has_full_lineage, members))
        for tip in fork.children
        if tip.card
    ]
    if not choices:
        return
    card, fork = min(
        choices, key=lambda choice: (choice[0].scientific_name != HUMAN, -len(choice[0].lineage))
    )
    relatives = Cards(other for other in fork.cards if other is not card)
    asked = data.ask("relative", about=card, relatives=relatives.names())
    if fork in groups and all(each.genome_size_bp for each in fork.cards):
        sizes = "; ".join(f"{each.name}, {data.printed(GENOME_SIZE, each)}" for each in (card, *relatives))
        asked = data.ask("closest", about=card, relatives=relatives.names(), group=groups[fork], sizes=sizes)
    yield asked


def nearer_relative(data: Evidence, root: Node, groups: dict[Node, str]) -> Iterator[Question]:
    """Ask about two species of one group and one outside it, deep in the tree, where looks mislead."""

    def representative(*nodes: Node) -> SpeciesCard | None:
        cards = [card for node in nodes for card in node.cards if has_full_lineage(card)]
        return min(cards, key=lambda card: card.scientific_name != HUMAN, default=None)

    forks = [(outer, inner) for outer in root.walk() for inner in outer.children if inner.children]
    # That a bacterium is the odd one out surprises nobody.
    for outer, inner in sorted(forks, key=lambda pair: (not pair[0].names, -len(pair[1].cards))):
        branches = sorted(inner.children, key=lambda child: len(child.cards))
        others = [child for child in outer.children if child is not inner]
        card, near = representative(branches[0]), representative(branches[-1])
        far = representative(max(others, key=lambda child: len(child.cards)))
        if card and near and far:
            first, second = sorted((near.name, far.name))
            variant, group = "" if inner in groups else "plain", groups.get(inner)
            names = {"first": first, "second": second, "near": near.name, "far": far.name}
            yield data.ask("nearer", variant, about=card, group=group, **names)
            return
