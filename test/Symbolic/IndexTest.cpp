// The ways that kernels compute indices, each beside a faulty variant. Sizes stay symbolic.
#include "Launch.h"

namespace hetcheck {
namespace {

using Index = Launch;

TEST_F(Index, GlobalId) {
  const Term block = size("B", 1024);
  const Term t = id("t", block);
  const Term grid = size("G");
  const Term b = id("b", grid);
  EXPECT_TRUE(isRefuted(collision({b * block + t})));
  EXPECT_TRUE(isRefuted(collision({t * grid + b})));
  EXPECT_TRUE(isRefuted(overrun({b * block + t}, grid * block)));
  EXPECT_TRUE(hasWitness(collision({b * grid + t})));
  EXPECT_TRUE(hasWitness(collision({b * 256 + t})));
  EXPECT_TRUE(hasWitness(collision({b * block + t}, {b * block + t + 1})));
}

TEST_F(Index, RoundedUpGrid) {
  const Term n = size("n");
  const Term block = size("B", 1024);
  const Term t = id("t", block);
  const Term i = id("b", floorDiv(n + block - 1, block)) * block + t;
  EXPECT_TRUE(hasWitness(overrun({i}, n)));
  EXPECT_TRUE(isRefuted(overrun({i}, n + block)));
  EXPECT_TRUE(isRefuted(overrun({i, eq(floorMod(n, block), number(0))}, n)));
}

TEST_F(Index, RoundedDownGrid) {
  const Term n = size("n");
  const Term block = size("B", 1024);
  const Term t = id("t", block);
  const Term i = id("b", floorDiv(n, block)) * block + t;
  EXPECT_TRUE(isRefuted(overrun({i}, n)));
  EXPECT_TRUE(hasWitness(overrun({i + 1}, n)));
}

TEST_F(Index, RowMajor) {
  const Term w = parameter("w");
  const Term h = parameter("h");
  const auto [x, columns] = globalId("x");
  const Term y = globalId("y").first;
  const Term inside = both(lt(x, w), lt(y, h));
  EXPECT_TRUE(isRefuted(collision({y * w + x, inside})));
  EXPECT_TRUE(isRefuted(collision({x * h + y, inside})));
  EXPECT_TRUE(isRefuted(collision({y * columns + x})));
  EXPECT_TRUE(isRefuted(overrun({y * w + x, inside}, w * h)));
  EXPECT_TRUE(hasWitness(collision({y * h + x, inside})));
  EXPECT_TRUE(hasWitness(collision({y * w + x, le(x, w)})));
  EXPECT_TRUE(hasWitness(overrun({x * w + y, inside}, w * h)));
}

TEST_F(Index, Halo) {
  const Term w = parameter("w");
  const Term h = parameter("h");
  const Term r = size("r");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Term inside = both(lt(x, w), lt(y, h));
  EXPECT_TRUE(isRefuted(collision({(y + 1) * (w + 2) + x + 1, inside})));
  EXPECT_TRUE(isRefuted(collision({(y + r) * (w + r * 2) + x + r, inside})));
  EXPECT_TRUE(isRefuted(collision({y * (w - 2) + x, lt(x, w - 2)})));
  EXPECT_TRUE(isRefuted(overrun({(y + 2) * (w + 2) + x + 2, inside}, (w + 2) * (h + 2))));
  const Term interior = both(both(lt(number(0), y), lt(y, h - 1)), lt(x, w));
  EXPECT_TRUE(isRefuted(overrun({(y + 1) * w + x, interior}, w * h)));
  EXPECT_TRUE(isRefuted(overrun({(y - 1) * w + x, interior}, w * h)));
  EXPECT_TRUE(hasWitness(overrun({(y + 1) * w + x + 1, interior}, w * h)));
  EXPECT_TRUE(hasWitness(collision({y * (w - 2) + x, inside})));
}

TEST_F(Index, Volume) {
  const Term w = parameter("w");
  const Term h = parameter("h");
  const Term d = parameter("d");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Term z = globalId("z").first;
  const Term inside = both(both(lt(x, w), lt(y, h)), lt(z, d));
  EXPECT_TRUE(isRefuted(collision({(z * h + y) * w + x, inside})));
  EXPECT_TRUE(isRefuted(overrun({(z * h + y) * w + x, inside}, w * h * d)));
  EXPECT_TRUE(hasWitness(collision({(z * w + y) * w + x, inside})));
  EXPECT_TRUE(hasWitness(collision({z * h + y * w + x, inside})));
}

TEST_F(Index, FlattenedGridOfBlocks) {
  Term flat = number(0);
  Term stride = number(1);
  Term withoutLastStride;
  for (const char *name : {"tx", "ty", "tz", "bx", "by", "bz"}) {
    const Term extent = size("N", 1024);
    const Term coordinate = id(name, extent);
    withoutLastStride = flat + coordinate;
    flat = flat + coordinate * stride;
    stride = stride * extent;
  }
  EXPECT_TRUE(isRefuted(collision({flat})));
  EXPECT_TRUE(isRefuted(overrun({flat}, stride)));
  EXPECT_TRUE(hasWitness(collision({withoutLastStride})));
}

TEST_F(Index, Planes) {
  const Term w = size("w");
  const Term h = size("h");
  const Term pixel = globalId("x").first;
  const Access store{counter() * w * h + pixel, lt(pixel, w * h)};
  EXPECT_TRUE(isRefuted(collision(store)));
  EXPECT_TRUE(hasWitness(collision({counter() * w + pixel, store.guard})));
}

TEST_F(Index, PitchedRows) {
  const Term w = size("w");
  const Term pitch = size("pitch");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Access fits{y * pitch + x * 4, both(lt(x, w), le(w * 4, pitch))};
  const Access tight{y * pitch + x * 4, both(lt(x, w), le(w, pitch))};
  EXPECT_TRUE(isRefuted(collision(fits, fits, 4, 1)));
  EXPECT_TRUE(hasWitness(collision(tight, tight, 4, 1)));
  EXPECT_TRUE(isRefuted(collision({y * floorDiv(pitch, number(4)) + x, fits.guard})));
}

TEST_F(Index, GridStride) {
  const auto [i, all] = globalId("x");
  const Term n = parameter("n");
  const Term k = counter();
  EXPECT_TRUE(isRefuted(collision({i + k * all, lt(i + k * all, n)})));
  EXPECT_TRUE(hasWitness(collision({i + k * (all - 1), lt(i, n)})));
}

TEST_F(Index, GridStrideOverRowsAndColumns) {
  const auto [x0, columns] = globalId("x");
  const auto [y0, rows] = globalId("y");
  const Term w = parameter("w");
  const Term x = x0 + counter("k") * columns;
  const Term y = y0 + counter("l") * rows;
  EXPECT_TRUE(isRefuted(collision({y * w + x, lt(x, w)})));
  EXPECT_TRUE(hasWitness(collision({(y0 + counter("m") * columns) * w + x, lt(x, w)})));
}

TEST_F(Index, BlockStride) {
  const Term block = size("B", 1024);
  const Term n = parameter("n");
  const Term column = id("t", block) + counter() * block;
  const Term row = id("b", size("G"));
  EXPECT_TRUE(isRefuted(collision({row * n + column, lt(column, n)})));
  EXPECT_TRUE(hasWitness(collision({row * block + column, lt(column, n)})));
}

TEST_F(Index, Chunks) {
  const Term i = globalId("x").first;
  const Term n = parameter("n");
  const Term k = counter();
  EXPECT_TRUE(isRefuted(collision({i * n + k, lt(k, n)})));
  EXPECT_TRUE(isRefuted(collision({i * n + k, lt(i * n + k, minimum(i * n + n, size("m")))})));
  EXPECT_TRUE(hasWitness(collision({i * n + k, le(k, n)})));
}

TEST_F(Index, BalancedChunks) {
  const Term parts = size("P", 1024);
  const Term t = id("t", parts);
  const Term n = size("n");
  const Term i = floorDiv(t * n, parts) + counter();
  const Term end = floorDiv((t + 1) * n, parts);
  EXPECT_TRUE(isRefuted(collision({i, lt(i, end)})));
  EXPECT_TRUE(hasWitness(collision({i, le(i, end)})));
}

TEST_F(Index, SplitAndRecombined) {
  const Term i = globalId("x").first;
  const Term w = parameter("w");
  const Term h = parameter("h");
  const Term row = floorDiv(i, w);
  const Term column = floorMod(i, w);
  const Term inside = both(lt(number(0), w), lt(i, w * h));
  EXPECT_TRUE(isRefuted(collision({row * w + column, inside})));
  EXPECT_TRUE(isRefuted(collision({column * h + row, inside})));
  EXPECT_TRUE(isRefuted(collision({row * (w + 1) + column, inside})));
  EXPECT_TRUE(isRefuted(overrun({column * h + row, inside}, w * h)));
  EXPECT_TRUE(isRefuted(collision({row * w + (i - row * w), inside})));
  EXPECT_TRUE(hasWitness(collision({row * h + column, inside})));
  EXPECT_TRUE(hasWitness(collision({floorDiv(i, h) * w + column, inside})));
}

TEST_F(Index, SplitInThree) {
  const Term i = globalId("x").first;
  for (const auto &[w, h] : {std::pair(size("w"), size("h")), {parameter("w"), parameter("h")}}) {
    const Term x = floorMod(i, w);
    const Term y = floorMod(floorDiv(i, w), h);
    const Term z = floorDiv(i, w * h);
    const Term positive = both(lt(number(0), w), lt(number(0), h));
    EXPECT_TRUE(isRefuted(collision({(z * h + y) * w + x, positive})));
    EXPECT_TRUE(isRefuted(collision({(z * w + x) * h + y, positive})));
    const Term inPlane = floorMod(i, w * h);
    EXPECT_TRUE(isRefuted(
        collision({(z * w + floorMod(inPlane, w)) * h + floorDiv(inPlane, w), positive})));
    EXPECT_TRUE(hasWitness(collision({(z * w + y) * w + x, positive})));
  }
}

TEST_F(Index, WrapsAround) {
  const Term n = size("n");
  const Term i = globalId("x").first;
  const Term shift = size("shift");
  EXPECT_TRUE(isRefuted(collision({floorMod(i + shift, n), lt(i, n)})));
  EXPECT_TRUE(hasWitness(collision({floorMod(i + shift, n), le(i, n)})));
}

TEST_F(Index, RedBlack) {
  const Term w = parameter("w");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Term interior = both(lt(number(0), x), lt(x, w - 1));
  const Term red = both(interior, eq(floorMod(x + y, number(2)), parameter("colour")));
  const Term cell = y * w + x;
  for (const Term neighbour : {cell + 1, cell - 1, cell + w, cell - w})
    EXPECT_TRUE(isRefuted(collision({cell, red}, {neighbour, red})));
  EXPECT_TRUE(hasWitness(collision({cell, red}, {cell + w + 1, red})));
}

TEST_F(Index, PaddedTile) {
  const Term x = id("x", number(32));
  const Term row = id("y", number(8)) + counter() * 8;
  const Term inside = lt(row, number(32));
  EXPECT_TRUE(isRefuted(collision({row * 33 + x, inside})));
  EXPECT_TRUE(isRefuted(collision({x * 33 + row, inside})));
  EXPECT_TRUE(isRefuted(collision({row * 32 + bitXor(x, row), inside})));
  EXPECT_TRUE(hasWitness(collision({row * 31 + x, inside})));
  EXPECT_TRUE(hasWitness(collision({row * 33 + x, inside}, {x * 33 + row, inside})));
}

TEST_F(Index, LanesAndWarps) {
  const Term block = size("B", 1024);
  const Term t = id("t", block);
  const Term b = id("b", size("G"));
  const Term lane = bitAnd(t, number(31));
  const Term warp = floorDiv(t, number(32));
  const Term warps = floorDiv(block, number(32));
  const Term isFirst = eq(lane, number(0));
  const Term isWhole = eq(floorMod(block, number(32)), number(0));
  EXPECT_TRUE(isRefuted(collision({b * 1056 + warp * 33 + lane})));
  EXPECT_TRUE(isRefuted(collision({b * 1024 + lane * 32 + warp})));
  EXPECT_TRUE(isRefuted(collision({b * warps + warp, both(isFirst, isWhole)})));
  EXPECT_TRUE(isRefuted(collision({floorDiv(b * block + t, number(32)), both(isFirst, isWhole)})));
  EXPECT_TRUE(hasWitness(collision({b * warps + warp, isFirst})));
  EXPECT_TRUE(hasWitness(collision({b * 32 + warp})));
}

TEST_F(Index, Indirect) {
  const Term i = globalId("x").first;
  const Declaration &memory = terms.function("start", {0, IntMax}, 0);
  const auto start = [&](Term at) { return terms.apply(memory, std::array{at}); };
  EXPECT_TRUE(isRefuted(collision({start(number(0)) + i})));
  const Term warp = floorDiv(i, number(32));
  EXPECT_TRUE(isRefuted(collision({start(warp) + i, lt(i, number(32))})));
  EXPECT_TRUE(hasWitness(collision({start(i)})));
}

} // namespace
} // namespace hetcheck
