"""A scene as JSON, for `pages/floor.js`. Lengths are in board units."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypeAlias

import shapely

from companion.core.headline import headline_of
from companion.core.presentation import Presentation
from companion.displays.showing import InPlay, ShownFloor
from companion.games.view import Line, Mark, Piece, Tone, Zone
from companion.geometry.footprint import Placed
from companion.geometry.grids import Grid
from companion.geometry.pose import Point
from companion.geometry.scenery import Scenery
from companion.match.scenery_kinds import kind_of

Json: TypeAlias = dict[str, Any]
DECIMALS = 3


def floor_json(floor: ShownFloor, match: InPlay | None) -> Json:
    scene, grid = floor.scene, floor.scene.grid
    back = scene.board_from_table.inverse()
    terrain = {mark for mark in match.shown.view.marks if mark.tone is not Tone.REACH} if match else set()
    side = match.shown.prompt.side if match else None
    return {
        "frame": floor.frame,
        # A board point (x, y) is at (a x - b y + dx, b x + a y + dy) table inches.
        "table_from_board": [*Point(0, 0).stepped(back.turn, back.scale), back.x, back.y],
        "extent": _points(floor.extent),
        "turn": floor.turn,
        "facing": match.facings.get(side) if match and side is not None else None,
        "setting_up": bool(match and not match.started),
        "colours": [colour.hex for colour in scene.palette],
        "grid": grid and {"sides": grid.sides, "columns": grid.columns, "rows": grid.rows},
        "marks": [_mark(grid, mark, terrain=mark in terrain) for mark in scene.marks] if grid else [],
        "surface": _points(scene.surface),
        "badges": {piece: asdict(badge) for piece, badge in scene.badges.items()},
        "scenery": [_scenery(each) for each in scene.scenery],
        "zones": [_zone(zone) for zone in scene.zones],
        "lines": [_line(line) for line in scene.lines],
        "pieces": [
            _piece(piece) | _placed(piece.placed) | {"unseen": piece.id in scene.unseen}
            for piece in scene.pieces
            if piece.placed
        ],
        "ghosts": [
            _piece(each) | _placed(scene.ghosts[each.id]) for each in scene.pieces if each.id in scene.ghosts
        ],
        "props": [
            {
                "name": prop.name,
                "icon": prop.icon,
                "at": prop.point and _point(prop.point),
                "carrier": prop.carrier,
            }
            for prop in scene.props
        ],
        "callout": match and _callout(match.shown),
    }


def spot_json(piece: Piece | None) -> Json | None:
    """Who, and where it stood. With tape only, that is nowhere."""
    if piece is None:
        return None
    placed = piece.as_measured().placed
    return _piece(piece) | {
        "at": placed and _point(placed.pose.point),
        "reach": placed and round(placed.footprint.reach, DECIMALS),
    }


def piece_in_hand(shown: Presentation) -> Piece | None:
    """The one that is being moved or rolled for, or else whose turn it is."""
    roll, side = shown.prompt.roll, shown.prompt.side
    named = roll.piece if roll else shown.move.answer.piece if shown.move else None
    own = [piece for piece in shown.pieces if piece.side == side and not piece.out]
    likely = [piece for piece in shown.pieces if piece.id == named] or [
        piece for piece in own if piece.active
    ]
    return likely[0] if likely else own[0] if len(own) == 1 else None


def _callout(shown: Presentation) -> Json | None:
    headline, piece = headline_of(shown), piece_in_hand(shown)
    if not (headline and piece):
        return None
    return {"piece": piece.id, "number": headline.number, "words": headline.words, "tone": headline.tone} | {
        "detail": "" if shown.prompt.roll else headline.detail
    }


def _piece(piece: Piece) -> Json:
    return {"id": piece.id, "name": piece.name, "side": piece.side, "active": piece.active}


def _placed(placed: Placed) -> Json:
    footprint = placed.footprint
    return {
        "at": _point(placed.pose.point),
        "heading": round(placed.pose.heading, 1),
        "reach": round(footprint.reach, DECIMALS),
        "length": round(footprint.length, DECIMALS),
        "outline": _points(placed.outline()) if footprint.length else None,  # or it is a disc
    }


def _mark(grid: Grid, mark: Mark, *, terrain: bool) -> Json:
    at = _point(grid.centre(mark.cell))
    return {"at": at, "tone": mark.tone, "icon": mark.icon, "label": mark.label, "terrain": terrain}


def _scenery(scenery: Scenery) -> Json:
    kind = kind_of(scenery)
    return {
        "outline": _points(scenery.outline),
        "middle": _point(Point(*shapely.point_on_surface(scenery.shape()).coords[0])),
        "kind": kind.name,
        "icon": kind.icon,
        "solid": scenery.solid,
    }


def _zone(zone: Zone) -> Json:
    return {
        "outline": _points(zone.outline),
        "tone": zone.tone,
        "label": zone.label,
        "filled": zone.filled,
        "faint": zone.extra,
        "side": zone.side,
        "landmark": zone.landmark,
    }


def _line(line: Line) -> Json:
    return {"points": _points(line.points), "tone": line.tone, "label": line.label, "faint": line.faint}


def _points(points: Iterable[Point]) -> list[list[float]]:
    return [_point(point) for point in points]


def _point(point: Point) -> list[float]:
    return [round(float(point.x), DECIMALS), round(float(point.y), DECIMALS)]
