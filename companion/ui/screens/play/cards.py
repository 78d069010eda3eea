"""A card for each piece, with its portrait, name and life; and the strip that keeps them all in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.presentation import Presentation
from companion.games.view import Piece, ReferenceCard
from companion.match.match import Match
from companion.storage.portraits import Portraits
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.play.card_layout import Slot, StripLayout, card_layout, large_strip, lean_strip
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, Row, Scroll, Tappable, Text, flow
from companion.ui.widgets.portrait import Portrait
from companion.ui.widgets.text_width import as_many_as_fit, text_width


class CardFace(Widget):
    """It suits itself to whatever size it is given."""

    piece = ObjectProperty(rebind=True)
    palette = ObjectProperty()
    targeted = BooleanProperty(False)
    ink = ColorProperty(theme.MUTED)

    def __init__(self, portrait: Portrait | None = None, **properties: Any) -> None:
        self.portrait = portrait or Portrait()
        super().__init__(**properties)
        self.ids.portrait.add_widget(self.portrait)
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange, piece=self._rearrange)
        self._rearrange()

    @classmethod
    def of(cls, portraits: Portraits, match: Match, piece: Piece, **properties: Any) -> Self:
        number, entrant = next((n, e) for n, e in enumerate(match.lineup.entrants) if e.id == piece.id)
        portrait = Portrait.of(portraits, match.game, entrant, match.palette[piece.side], queued=number)
        return cls(portrait=portrait, piece=piece, palette=match.palette, **properties)

    def _arrange(self, *_: object) -> None:
        ids, piece = self.ids, self.piece
        digits = len(str(max(piece.life, piece.full_life))) if piece.full_life else 0
        news = [tag for tag in piece.tags if tag.casefold() != piece.mode]  # the toy itself shows its mode
        layout = card_layout(self.width / dp(1), self.height / dp(1), digits, tagged=bool(news))
        x, y, side, _height = layout.portrait
        badge = min(max(side * 0.42, 16), 48)
        slots = {part: getattr(layout, part) for part in ("portrait", "name", "life", "tags", "bar")}
        for part, slot in (*slots.items(), ("badge", Slot(x + side - badge, y, badge, badge))):
            ids[part].pos = round(self.x + dp(max(slot.x, 1))), round(self.y + dp(slot.y))
            ids[part].size = dp(max(slot.width, 0)), dp(max(slot.height, 0))
        for part in ("name", "life", "tags"):
            ids[part].font_size = max(int(dp(slots[part].points)), 1)
        self.portrait.greyed = piece.out
        ids.name.halign, ids.tags.halign = layout.name_align, layout.tags_align
        room, size = ids.tags.width, ids.tags.font_size
        tags = piece.tags if text_width(" · ".join(piece.tags), size) <= room - 2 else news
        ids.tags.text = as_many_as_fit(tags, room, size) if layout.tags.width else ""


class PieceCard(Tappable, CardFace):
    pass


class AllCards(Tappable, Widget):
    """Cards that are too narrow for a finger are tapped as one."""


class CardStrip(Scroll):
    """Sets its own height or, if `large`, fills the room that it is given. `tapped` gets a piece's id."""

    def __init__(
        self,
        shell: Shell,
        tapped: Callable[[str], object],
        *,
        large: bool = False,
        **properties: Any,
    ) -> None:
        super().__init__(do_scroll_x=True, do_scroll_y=False, size_hint_y=1 if large else None, **properties)
        self._shell, self._tapped, self._large = shell, tapped, large
        session = shell.services.session
        self._match = session.match if session else None
        self._pieces: Sequence[Piece] = ()
        self._target: str | None = None
        self._built: object = None
        self.cards: dict[str, CardFace] = {}
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(size=self._rearrange)
        shell.bind(size=self._arrange)

    def show(self, shown: Presentation) -> None:
        self.show_pieces(shown.pieces, shown.prompt.target)

    def show_pieces(self, pieces: Sequence[Piece], target: str | None = None) -> None:
        was_active = [piece.id for piece in self._pieces if piece.active]
        self._pieces, self._target = pieces, target
        self._arrange()
        for piece in pieces:
            if piece.active and piece.id not in was_active and self.children[0].width > self.width + 1:
                self.scroll_to(self.cards[piece.id], animate=False)

    def _layout(self) -> StripLayout:
        count, width, shell = len(self._pieces), self.width / dp(1), self._shell
        if self._large:
            return large_strip(count, width, max(self.height / dp(1), theme.TOUCH))
        return lean_strip(count, width, shell.height / dp(1), compact=min(shell.size) < dp(600))

    def _arrange(self, *_: object) -> None:
        layout = self._layout()
        self._build(tappable=layout.card_width >= theme.TOUCH)
        if not self._large:
            self.height = dp(layout.height)
        holder = self.children[0]
        holder.size = max(dp(layout.width) - 1, self.width), self.height
        left = (holder.width - dp(layout.width)) / 2 + dp(layout.gap)
        top = (holder.height + dp(layout.height)) / 2 - dp(layout.margin)
        for number, piece in enumerate(self._pieces):
            row, column = divmod(number, layout.columns)
            card = self.cards[piece.id]
            card.piece, card.targeted = piece, piece.id == self._target
            card.size = dp(layout.card_width), dp(layout.card_height)
            card.x = left + column * dp(layout.card_width + layout.gap)
            card.top = top - row * dp(layout.card_height + layout.gap)

    def _build(self, *, tappable: bool) -> None:
        wanted = {piece.id for piece in self._pieces}, tappable, self._shell.services.portraits.revision
        if wanted == self._built:
            return
        self._built = wanted
        holder = Widget() if tappable else AllCards(label="Everyone’s life", action=self._offer_all)
        holder.size_hint = None, None
        self.cards = {
            piece.id: self._card(piece, partial(self._tapped, piece.id) if tappable else None)
            for piece in self._pieces
        }
        for card in self.cards.values():
            holder.add_widget(card)
        self.clear_widgets()
        self.add_widget(holder)

    def _card(self, piece: Piece, action: Callable[[], object] | None, **properties: Any) -> CardFace:
        portraits, match = self._shell.services.portraits, self._match
        assert match
        if action is None:
            return CardFace.of(portraits, match, piece)
        return PieceCard.of(portraits, match, piece, action=action, **properties)

    def _offer_all(self) -> None:
        cards = (
            self._card(piece, partial(self._tapped, piece.id), size_hint_y=None, height=dp(60))
            for piece in self._pieces
        )
        self._shell.open_sheet("Whose life?", flow(cards, 150))


def card_table(card: ReferenceCard) -> Column:
    """One of the game's own tables, with each column as wide as its longest entry deserves."""
    columns = max((len(row) for row in card.rows), default=0)
    widths = [min(max(len(row[n]) for row in card.rows if n < len(row)), 16) + 3 for n in range(columns)]
    longest_words = [
        max(_width_of_longest_word(row[n]) for row in card.rows if n < len(row)) for n in range(columns)
    ]
    return Column(
        *(
            Row(
                *(
                    Text(
                        text=text,
                        size_hint_x=widths[n],
                        size_hint_min_x=longest_words[n] + 2,
                        ink=theme.TEXT if n else theme.MUTED,
                        pos_hint={"top": 1},
                    )
                    for n, text in enumerate(row)
                )
            )
            for row in card.rows
        )
    )


def _width_of_longest_word(text: str) -> int:
    """A name that is one very long word has to break."""
    return max((text_width(word[:12], dp(theme.BODY)) for word in text.split()), default=0)


load_layout(__file__)
