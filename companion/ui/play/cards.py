"""A small card for each piece: its name, life and state."""

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout

from companion.games.view import ReferenceCard
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Column, Row, Tappable, Text


class PieceCard(Tappable, BoxLayout):
    piece = ObjectProperty(rebind=True)
    palette = ObjectProperty()


def card_table(card: ReferenceCard) -> Column:
    """One of the game's own tables, with each column as wide as its longest entry deserves."""
    columns = max((len(row) for row in card.rows), default=0)
    widths = [min(max(len(row[n]) for row in card.rows if n < len(row)), 16) + 3 for n in range(columns)]
    return Column(
        *(
            Row(
                *(
                    Text(
                        text=text,
                        size_hint_x=widths[n],
                        ink=theme.TEXT if n else theme.MUTED,
                        pos_hint={"top": 1},
                    )
                    for n, text in enumerate(row)
                )
            )
            for row in card.rows
        )
    )


load_layout(__file__)
