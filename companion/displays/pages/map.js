// The floor as a map, turned as the tablet has it.

var TvMap = (function () {
  "use strict";

  var MOST_PX = 2000; // across, which is as much as a TV's processor can keep moving
  var LETTERING_REM = 0.85;
  var ROOM_INCHES = 9; // round the action
  var RIBBON_REM = 2.7; // as much of the map's foot as a moment's ribbon lies over
  var GLIDE_MS = 250;
  var view = null, goal = null, visit = "", drawnMs = 0;

  function turned(floor, point) {
    var across = Pen.step([0, 0], floor.turn, 1);
    return [point[0] * across[0] - point[1] * across[1], point[0] * across[1] + point[1] * across[0]];
  }

  // As left, bottom, right and top.
  function boxOf(floor, points, margin) {
    var xs = [], ys = [];
    points.forEach(function (point) {
      xs.push(turned(floor, point)[0]);
      ys.push(turned(floor, point)[1]);
    });
    return [Math.min.apply(null, xs) - margin, Math.min.apply(null, ys) - margin,
      Math.max.apply(null, xs) + margin, Math.max.apply(null, ys) + margin];
  }

  // A mat, or the ruler's table, is shown whole. On an open floor the map closes in on the figures, but holds still
  // for as long as they stay well inside it.
  function aim(showing) {
    var floor = showing.floor, points = [];
    floor.pieces.concat(floor.ghosts, floor.props).forEach(function (each) { if (each.at) points.push(each.at); });
    floor.zones.forEach(function (zone) { if (zone.landmark) points = points.concat(zone.outline); });
    if (floor.grid || showing.ruler || !points.length) return boxOf(floor, floor.extent.length ? floor.extent : [[0, 0]], 0.01);
    var needed = boxOf(floor, points, ROOM_INCHES / 2), wanted = boxOf(floor, points, ROOM_INCHES);
    var holds = goal && goal[0] <= needed[0] && goal[1] <= needed[1] && goal[2] >= needed[2] && goal[3] >= needed[3];
    var roomy = goal && [0, 1].some(function (axis) {
      return goal[axis + 2] - goal[axis] > 1.35 * (wanted[axis + 2] - wanted[axis]);
    });
    return holds && !roomy ? goal : wanted;
  }

  // True while it is moving.
  function draw(canvas, showing, nowMs) {
    var floor = showing.floor, board = showing.scoreboard;
    if (!floor || !canvas.clientWidth) return false;
    if (visit !== showing.visit + floor.turn) view = goal = null;
    visit = showing.visit + floor.turn;
    goal = aim(showing);
    var gliding = glide(Math.min(nowMs - drawnMs, 100));
    drawnMs = nowMs;
    var ctx = Parts.sharpen(canvas, MOST_PX), m = floor.table_from_board, squared = m[0] * m[0] + m[1] * m[1];
    var remPx = (Parts.rem * canvas.width) / canvas.clientWidth, clear = canvas.height - (board ? RIBBON_REM * remPx : 0);
    var scale = Math.min(canvas.width / (view[2] - view[0]), clear / (view[3] - view[1]));
    function place(point) {
      var at = turned(floor, point);
      return [canvas.width / 2 + (at[0] - (view[0] + view[2]) / 2) * scale, clear / 2 - (at[1] - (view[1] + view[3]) / 2) * scale];
    }
    function project(x, y) {
      return place([(m[0] * (x - m[2]) + m[1] * (y - m[3])) / squared, (m[0] * (y - m[3]) - m[1] * (x - m[2])) / squared]);
    }
    var style = Object.create(Floor.MAP);
    style.em = ((LETTERING_REM * remPx) / scale) * Math.sqrt(squared);
    style.picture = board && function (id) { return Parts.picture(Parts.pieceOf(board, id)); };
    return Floor.draw(ctx, showing, project, nowMs, style) || gliding;
  }

  function glide(ms) {
    var near = (goal[2] - goal[0]) / 500, share = 1 - Math.exp(-ms / GLIDE_MS);
    var far = view && view.some(function (edge, n) { return Math.abs(edge - goal[n]) > near; });
    view = far ? view.map(function (edge, n) { return edge + (goal[n] - edge) * share; }) : goal;
    return !!far;
  }

  return { draw: draw };
})();
