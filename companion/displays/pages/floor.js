// Draws the floor: on the real one by a projector, or as a map. It needs pen.js and effects.js.
//
//   var moving = Floor.draw(ctx, showing, project, Watch.now(), Floor.LIGHT)
//
// `showing` comes from Watch. `project(x, y)` takes table inches to the canvas's own pixels, or to null. The caller
// clears the canvas, and draws again for as long as this returns true. Otherwise the picture depends on no clock.

var Floor = (function () {
  "use strict";

  var TONES = {
    plain: "#A7B3C4", reach: "#5CE1E6", good: "#86E3A6", warning: "#FFC857", bad: "#FF8F85",
    wall: "#C9D1DB", cover: "#C7A675"
  };
  var WHITE = "#F2F5F9", GOLD = "#FFE08A";
  var TABLE_TOP = { colour: "#3A4759", width: 0.08, fill: 0.25, closed: true };
  var SCENERY = { "Box": "#DDB67E", "Cushion": "#CDB4F0", "Low wall": "#C9D1DB", "Hill": "#A5D68A" };
  var LONGEST_NAME = 18, MOST_NAMED = 12;
  var SQUARE_INCHES = 12, MOST_EM_CELLS = 0.65;

  var self = {
    // Thin light on black. `em` is the height of small lettering in table inches, and a line is `line` ems wide.
    // `keepClear` may list discs, {at, reach} in table inches, on which no lettering is put.
    LIGHT: { map: false, em: 1.1, line: 0.09, ground: "#000000" },
    // The toys, the mat and the scenery too. `picture(id)` may give a toy's portrait.
    MAP: { map: true, em: 1.1, line: 0.11, ground: "#0D1117" },
    TONES: TONES,
    icons: {}, // code points by name, once their font has come
    draw: draw
  };

  function draw(ctx, showing, project, timeMs, style) {
    var floor = showing.floor;
    if (!floor) return false;
    var facing = style.map || floor.facing === null ? 90 - floor.turn : floor.facing;
    var pen = new Pen(ctx, floor.table_from_board, project, facing, style.em, style.map);
    if (floor.grid && !style.map) pen.em = Math.min(pen.em, MOST_EM_CELLS);
    var job = { pen: pen, floor: floor, style: style, taken: [] };
    job.crowd = floor.pieces.filter(function (piece) { return piece.active; }).length > 2; // such as a whole unit
    ctx.save();
    if (style.map && floor.surface.length) pen.path(floor.surface, TABLE_TOP);
    if (style.picture && !floor.grid && floor.extent.length) drawSquares(pen, floor.extent);
    drawCells(job);
    if (style.map) floor.scenery.forEach(drawScenery, job);
    floor.zones.forEach(drawZone, job);
    floor.lines.forEach(drawLine, job);
    floor.ghosts.forEach(drawGhost, job);
    if (showing.ruler) floor.props.forEach(drawProp, job); // models stand on objectives
    floor.pieces.forEach(style.map ? drawPiece : drawTurnMark, job);
    floor.pieces.forEach(drawBadge, job);
    if (!showing.ruler) floor.props.forEach(drawProp, job);
    drawLettering(job);
    var moving = Effects.draw(pen, showing.playing || [], timeMs, floor, style);
    ctx.restore();
    return moving;
  }

  // So that an open floor is seen to stay still as the map follows the figures. The ruler has none, as it is a scale.
  function drawSquares(pen, extent) {
    var lines = [], middle = extent[0].map(function (inches) { return SQUARE_INCHES * Math.round(inches / SQUARE_INCHES); });
    for (var far = 40 * SQUARE_INCHES, off = -far; off <= far; off += SQUARE_INCHES) {
      lines.push([[middle[0] + off, middle[1] - far], [middle[0] + off, middle[1] + far]]);
      lines.push([[middle[0] - far, middle[1] + off], [middle[0] + far, middle[1] + off]]);
    }
    pen.paths(lines, { colour: "#1B2330", width: 0.05 });
  }

  function cellOutline(grid, centre, size) {
    return Pen.ring(centre, (size / 2) / Math.cos(Math.PI / grid.sides), grid.sides, 180 / grid.sides);
  }

  function gridLines(grid) {
    var lines = [], n, row;
    if (grid.sides === 4) {
      for (n = 0; n <= grid.columns; n++) lines.push([[n, 0], [n, grid.rows]]);
      for (n = 0; n <= grid.rows; n++) lines.push([[0, n], [grid.columns, n]]);
      return lines;
    }
    for (row = 0; row < grid.rows; row++) {
      for (n = 0; n < grid.columns; n++) {
        var corners = cellOutline(grid, [n + 0.5 + (row % 2) / 2, ((row + 2 / 3) * Math.sqrt(3)) / 2], 1);
        lines.push(corners.concat([corners[0]]));
      }
    }
    return lines;
  }

  // A real mat has its own lines and terrain, so light shows terrain only while it is being laid out.
  function drawCells(job) {
    var pen = job.pen, grid = job.floor.grid, map = job.style.map, lettered = {};
    if (!grid) return;
    var marks = job.floor.marks.filter(function (mark) { return map || !mark.terrain || job.floor.setting_up; });
    Object.keys(TONES).forEach(function (tone) {
      if (!map && tone === "reach") return; // a number or a cross does, and dozens of lit squares look like markers
      var cells = marks.filter(function (mark) { return mark.tone === tone; }).map(function (mark) {
        return cellOutline(grid, mark.at, map ? 1 : 0.8);
      });
      var look = map ? { fill: tone === "wall" ? 0.55 : 0.24 } : { width: job.style.line * 0.7 };
      look.colour = TONES[tone];
      look.closed = true;
      pen.paths(cells, look);
    });
    if (map) pen.paths(gridLines(grid), { colour: "#3A4759", width: 0.04 });
    marks.forEach(function (mark) { if (mark.icon || mark.label) lettered[mark.at] = mark; });
    Object.keys(lettered).forEach(function (cell) {
      var mark = lettered[cell], colour = map && mark.tone === "wall" ? job.style.ground : TONES[mark.tone];
      var underfoot = job.floor.pieces.some(function (piece) { return Pen.distance(piece.at, mark.at) < 0.5; });
      if (underfoot && !map) return;
      if (mark.label) pen.text(mark.label, mark.at, (map ? 0.45 : 0.6) / pen.em, { colour: colour });
      else if (!map && mark.tone === "reach") drawCross(job, mark.at, colour);
      else drawIcon(pen, mark.icon, mark.at, map ? 0.55 : 0.7, colour);
    });
  }

  // Not a dot, which in light would look like those that watch for a knock.
  function drawCross(job, at, colour) {
    var arms = [0, 90].map(function (turn) { return [Pen.step(at, turn, -0.2), Pen.step(at, turn, 0.2)]; });
    job.pen.paths(arms, { colour: colour, width: job.style.line * 0.7 });
  }

  function drawIcon(pen, name, at, size, colour) {
    var code = self.icons[name] - 0x10000; // they all lie beyond 16 bits
    if (!(code >= 0)) return pen.path(Pen.ring(at, size / 6, 12), { colour: colour, fill: 1 });
    var glyph = String.fromCharCode(0xd800 + (code >> 10), 0xdc00 + (code & 0x3ff));
    pen.text(glyph, at, size / pen.em, { colour: colour, font: "100px Icons" });
  }

  function colourOf(job, thing) {
    return typeof thing.side === "number" ? job.floor.colours[thing.side] : TONES[thing.tone];
  }

  function drawScenery(scenery) {
    var pen = this.pen, colour = SCENERY[scenery.kind];
    pen.path(scenery.outline, {
      colour: colour, width: this.style.line, dash: scenery.solid ? 0 : 0.25, fill: 0.3, alpha: 0.7, closed: true
    });
    drawIcon(pen, scenery.icon, scenery.middle, 0.9 * pen.em, colour);
    take(this, scenery.middle, pen.em, pen.em);
  }

  // Dashes mean "keep out" or "no good", so that nothing is told by colour alone.
  function dashOf(thing) {
    return thing.tone === "warning" || thing.tone === "bad" ? 0.4 : 0;
  }

  function drawZone(zone) {
    var quiet = zone.faint || zone.tone === "plain";
    this.pen.path(zone.outline, {
      colour: colourOf(this, zone),
      width: this.style.line * (quiet ? 0.6 : 1),
      dash: zone.tone === "plain" ? 0.2 : dashOf(zone),
      alpha: quiet ? 0.6 : this.style.map ? 0.8 : 1,
      fill: this.style.map && zone.filled ? 0.13 : 0,
      closed: true
    });
  }

  function drawLine(line) {
    var pen = this.pen, colour = TONES[line.tone], width = this.style.line * (line.faint ? 0.5 : 1.3);
    pen.path(line.points, { colour: colour, width: width, dash: dashOf(line), alpha: line.faint ? 0.55 : 1 });
    if (line.faint) return;
    var ends = [line.points[0], line.points[line.points.length - 1]];
    pen.paths(ends.map(function (end) { return Pen.ring(end, 0.16 * pen.em, 12); }), { colour: colour, fill: 1 });
  }

  // On a map of an open floor a portrait is larger than life, or it could not be made out.
  function leastRadius(job) {
    if (!job.style.map) return 0.4 * job.pen.inch;
    var pictured = job.style.picture && !job.floor.grid;
    return (pictured ? (job.floor.pieces.length > MOST_NAMED ? 0.8 : 1.45) : 0.25) * job.pen.em;
  }

  function radiusOf(job, piece) {
    return Math.max(piece.reach, leastRadius(job));
  }

  function outlineOf(job, piece) {
    return piece.outline || Pen.ring(piece.at, radiusOf(job, piece));
  }

  function drawNose(job, piece, colour) {
    if (!piece.length) return;
    var front = Pen.step(piece.at, piece.heading, piece.length / 2), size = 0.35 * job.pen.em;
    var corners = [90, 0, -90].map(function (turn) { return Pen.step(front, piece.heading + turn, size); });
    job.pen.path(corners, { colour: colour, width: job.style.line });
  }

  function drawGhost(ghost) {
    this.pen.path(outlineOf(this, ghost), { colour: WHITE, width: this.style.line * 1.2, dash: 0.25, closed: true });
    drawNose(this, ghost, WHITE);
  }

  // Four short arcs, clear of the toy whose turn it is.
  function drawTurnMark(piece) {
    if (!piece.active || this.crowd) return;
    var ring = Pen.ring(piece.at, radiusOf(this, piece) + 0.45 * this.pen.em, 48, this.pen.facing);
    var arcs = [3, 15, 27, 39].map(function (first) { return ring.slice(first, first + 7); });
    this.pen.paths(arcs, { colour: colourOf(this, piece), width: this.style.line * 1.3 });
  }

  function drawPiece(piece) {
    var pen = this.pen, colour = colourOf(this, piece), outline = outlineOf(this, piece);
    var picture = this.style.picture && this.style.picture(piece.id), radius = radiusOf(this, piece);
    pen.path(outline, { colour: this.style.ground, fill: 1, closed: true });
    pen.path(outline, {
      colour: colour, width: this.style.line * 1.3, dash: piece.unseen ? 0.25 : 0, closed: true,
      fill: piece.active && this.crowd ? 0.9 : 0.3
    });
    drawNose(this, piece, colour);
    if (picture) {
      var across = piece.outline ? Math.max(piece.reach, 2 * leastRadius(this)) : 1.84 * radius;
      pen.upright(piece.at, across, function (ctx) {
        ctx.beginPath();
        ctx.arc(0, 0, 50, 0, 2 * Math.PI);
        ctx.clip();
        ctx.drawImage(picture, -50, -50, 100, 100);
      });
    }
    drawTurnMark.call(this, piece);
  }

  function drawBadge(piece) {
    var badge = this.floor.badges[piece.id], pen = this.pen;
    if (!badge || !badge.icon) return;
    if (this.style.map) { // on the model itself, since in a rank anywhere else is on its neighbour
      var disc = Pen.ring(piece.at, 0.38 * pen.em, 24);
      pen.path(disc, { colour: TONES[badge.tone], fill: 1 });
      pen.path(disc, { colour: colourOf(this, piece), width: this.style.line * 1.3, closed: true });
      return drawIcon(pen, badge.icon, piece.at, 0.55 * pen.em, this.style.ground);
    }
    var at = Pen.step(piece.at, pen.facing - 45, radiusOf(this, piece) + 0.45 * pen.em);
    drawIcon(pen, badge.icon, at, 0.9 * pen.em, TONES[badge.tone]);
  }

  function pieceCalled(job, id) {
    return job.floor.pieces.filter(function (piece) { return piece.id === id; })[0];
  }

  // A real one lies there, and may have a marker on it, so light only rings it.
  function drawProp(prop) {
    var pen = this.pen, carrier = pieceCalled(this, prop.carrier), map = this.style.map;
    var at = carrier ? Pen.step(carrier.at, pen.facing - 45, radiusOf(this, carrier) + pen.em) : prop.at;
    if (!at) return;
    var radius = (carrier ? 0.7 : map ? 0.9 : 1.6) * pen.em;
    if (map) pen.path(Pen.ring(at, radius), { colour: this.style.ground, fill: 1 });
    pen.path(Pen.ring(at, radius), { colour: GOLD, width: this.style.line, closed: true });
    if (map || carrier) drawIcon(pen, prop.icon, at, 1.3 * radius, GOLD);
    take(this, at, 2 * radius, 2 * radius);
  }

  // Lettering takes the first of its places that is in the picture and clear of all else. The weightiest goes first.
  function drawLettering(job) {
    var floor = job.floor, pen = job.pen, m = floor.table_from_board, squared = pen.inch * pen.inch;
    floor.pieces.concat(floor.ghosts).forEach(function (piece) {
      var across = (piece.outline ? 1.7 : 2) * radiusOf(job, piece);
      take(job, piece.at, across, across);
    });
    (job.style.keepClear || []).forEach(function (disc) {
      var x = disc.at[0] - m[2], y = disc.at[1] - m[3], across = 2 * disc.reach * pen.inch;
      take(job, [(m[0] * x + m[1] * y) * squared, (m[0] * y - m[1] * x) * squared], across, across);
    });
    if (floor.callout && !job.style.map) drawCallout(job, floor.callout);
    floor.lines.forEach(function (line) { label(job, line.label, 1.1, TONES[line.tone], besideLine(line.points)); });
    var named = (job.style.map ? floor.pieces : floor.ghosts).filter(function (piece) { return piece.name; });
    named.forEach(function (piece) {
      if (job.style.picture && named.length > MOST_NAMED && !piece.active) return;
      var name = piece.name.length > LONGEST_NAME ? piece.name.slice(0, LONGEST_NAME - 1) + "…" : piece.name;
      labelBeside(job, name, colourOf(job, piece), piece.at, radiusOf(job, piece) + 0.3 * pen.em);
    });
    floor.props.forEach(function (prop) {
      if (prop.at && !prop.carrier) labelBeside(job, prop.name, GOLD, prop.at, 1.7 * pen.em);
    });
    floor.zones.forEach(function (zone) { label(job, zone.label, 0.9, colourOf(job, zone), onRing(job, zone)); });
  }

  function drawCallout(job, callout) {
    var pen = job.pen, piece = pieceCalled(job, callout.piece), em = pen.em;
    if (!piece) return;
    var lines = [callout.words, callout.detail].filter(Boolean);
    var widths = lines.map(function (line) { return pen.widthOf(line, 1); });
    var width = Math.max.apply(null, widths.concat(pen.widthOf(callout.number, 3)));
    var height = (2.7 + 1.2 * lines.length) * em;
    var places = around(job, piece.at, radiusOf(job, piece) + 0.8 * em, [0, 1.5, 3.5])(width, height);
    var at = claim(job, places, width, height) || places[0];
    var look = { colour: callout.tone === "plain" ? WHITE : TONES[callout.tone], edge: job.style.ground };
    pen.text(callout.number, pen.shifted(at, 0, height / 2 - 1.3 * em), 3, look);
    lines.forEach(function (line, n) {
      pen.text(line, pen.shifted(at, 0, height / 2 - (3.3 + 1.2 * n) * em), 1, look);
    });
  }

  function label(job, text, size, colour, places) {
    if (!text) return;
    var pen = job.pen, width = pen.widthOf(text, size) + 0.4 * pen.em, height = 1.3 * size * pen.em;
    var at = claim(job, places(width, height, pen), width, height);
    if (at) pen.text(text, at, size, { colour: colour, edge: job.style.ground });
  }

  function labelBeside(job, name, colour, centre, radius) {
    label(job, name, 0.9, colour, offTheLines(job, around(job, centre, radius, [0, 1])));
  }

  // The reader's side first, where the toy does not hide it.
  function around(job, centre, radius, furtherEms) {
    return function (width, height) {
      var places = [];
      furtherEms.forEach(function (further) {
        [[0, -1], [1, 0], [-1, 0], [1, -1], [-1, -1], [0, 1], [1, 1], [-1, 1]].forEach(function (way) {
          var clear = radius + further * job.pen.em;
          places.push(job.pen.shifted(centre, way[0] * (clear + width / 2), way[1] * (clear + height / 2)));
        });
      });
      return places;
    };
  }

  // Puts last the places that a range line or a route runs through.
  function offTheLines(job, placesFor) {
    return function (width, height) {
      var clear = [], crossed = [];
      placesFor(width, height).forEach(function (place) {
        var isCrossed = job.floor.lines.some(function (line) {
          var points = line.points.map(function (point) { return upright(job, point); });
          return points.slice(1).some(function (to, n) { return crosses(points[n], to, upright(job, place), width, height); });
        });
        (isCrossed ? crossed : clear).push(place);
      });
      return clear.concat(crossed);
    };
  }

  // A segment misses a box only if one of the box's sides, or the segment's own line, separates them.
  function crosses(a, b, centre, width, height) {
    var dx = b[0] - a[0], dy = b[1] - a[1], x = a[0] + b[0] - 2 * centre[0], y = a[1] + b[1] - 2 * centre[1];
    return Math.abs(x) < width + Math.abs(dx) && Math.abs(y) < height + Math.abs(dy) &&
      Math.abs(dx * y - dy * x) < Math.abs(dy) * width + Math.abs(dx) * height;
  }

  function besideLine(points) {
    return function (width, height, pen) {
      var middle = Math.floor((points.length - 1) / 2), a = points[middle], b = points[middle + 1] || a;
      var across = Pen.bearing(a, b) + 90, slant = ((across - pen.facing) * Math.PI) / 180, places = [];
      var clear = (Math.abs(Math.sin(slant)) * width + Math.abs(Math.cos(slant)) * height) / 2 + 0.2 * pen.em;
      [0, 1.5, 3, 5].forEach(function (further) {
        [0.5, 0.35, 0.65, 0.2, 0.8].forEach(function (share) {
          var on = Pen.between(a, b, share), off = clear + further * pen.em;
          places.push(Pen.step(on, across, off), Pen.step(on, across, -off));
        });
      });
      return places;
    };
  }

  // Reach is lettered far from the reader and range near them, so the two never mix.
  function onRing(job, zone) {
    return function () {
      var every = Math.ceil(zone.outline.length / 48), way = zone.tone === "reach" ? -1 : 1;
      var places = zone.outline.filter(function (point, n) { return n % every === 0; });
      return places.sort(function (a, b) { return way * (upright(job, a)[1] - upright(job, b)[1]); });
    };
  }

  function upright(job, at) {
    var up = Pen.step([0, 0], job.pen.facing, 1);
    return [at[0] * up[1] - at[1] * up[0], at[0] * up[0] + at[1] * up[1]];
  }

  function take(job, at, width, height) {
    job.taken.push({ at: upright(job, at), width: width, height: height });
  }

  function claim(job, places, width, height) {
    for (var n = 0; n < places.length; n++) {
      if (!isFree(job, places[n], width, height)) continue;
      take(job, places[n], width, height);
      return places[n];
    }
    return null;
  }

  function isFree(job, place, width, height) {
    var at = upright(job, place);
    return job.taken.every(function (box) {
      return 2 * Math.abs(box.at[0] - at[0]) >= box.width + width || 2 * Math.abs(box.at[1] - at[1]) >= box.height + height;
    }) && [[-1, -1], [-1, 1], [1, -1], [1, 1]].every(function (corner) {
      return job.pen.shows(job.pen.shifted(place, (corner[0] * width) / 2, (corner[1] * height) / 2));
    });
  }

  return self;
})();
