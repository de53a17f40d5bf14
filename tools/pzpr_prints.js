// Opens puzz.link addresses with the npm package pzpr, and reports what it makes of each.
// node tools/pzpr_prints.js PATH_TO_PZPR [CELL_PIXELS] < a JSON list of addresses

const [, , path, cellPixels] = process.argv;
const pzpr = require(require("path").resolve(path));

// pzpr counts in half cells from the board's corner. These are rows and columns, with cells at whole numbers.
const placeOf = ({ bx, by }) => [(by - 1) / 2, (bx - 1) / 2];

function report(address) {
  if (!pzpr.variety(address.split("?")[1].split("/")[0]).valid) return null;
  const puzzle = new pzpr.Puzzle({ type: "player" }).open(address);
  const { board } = puzzle;
  const describe = (each) => ({ at: placeOf(each), kind: each.ques, number: each.qnum, second: each.qnum2, way: each.qdir });
  return {
    address: puzzle.getURL(),
    size: [board.rows, board.cols],
    count: (board.starCount ?? board.indicator)?.count ?? null,
    cells: Array.from(board.cell, describe),
    outside: Array.from(board.excell, describe),
    borders: Array.from(board.border, describe),
    svg: cellPixels ? String(puzzle.toBuffer("svg", 0, Number(cellPixels))) : null,
  };
}

const addresses = JSON.parse(require("fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(addresses.map(report)));
