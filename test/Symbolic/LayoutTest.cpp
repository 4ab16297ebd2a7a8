// Tiled, blocked and many-dimensional layouts, each beside a faulty variant.
#include "Launch.h"

#include <array>
#include <utility>

namespace hetcheck {
namespace {

class Layout : public Launch {
protected:
  /// Takes the lowest digit off `rest`.
  static Term peel(Term &rest, Term radix) {
    return floorMod(std::exchange(rest, floorDiv(rest, radix)), radix);
  }

  const Term zero = number(0);
};

TEST_F(Layout, TilesOfAMatrix) {
  const Term w = size("w");
  const Term h = size("h");
  const Term tile = size("T", 32);
  const Term x = id("bx", floorDiv(w, tile)) * tile + id("tx", tile);
  const Term y = id("by", floorDiv(h, tile)) * tile + id("ty", tile);
  EXPECT_TRUE(isRefuted(collision({y * w + x})));
  EXPECT_TRUE(isRefuted(overrun({x * h + y}, w * h)));
  EXPECT_TRUE(hasWitness(collision({x * w + y})));
}

TEST_F(Layout, ChannelsMovedLast) {
  const auto [first, all] = globalId("x");
  const Term w = parameter("w");
  const Term h = parameter("h");
  const Term channels = parameter("c");
  const Term batch = parameter("n");
  Term n = first + counter() * all;
  const Term positive = both(both(lt(zero, w), lt(zero, h)), lt(zero, channels));
  const Term inside = both(positive, lt(n, batch * channels * h * w));
  const Term x = peel(n, w);
  const Term y = peel(n, h);
  const Term c = peel(n, channels);
  const Term moved = ((n * h + y) * w + x) * channels + c;
  EXPECT_TRUE(isRefuted(collision({moved, inside})));
  EXPECT_TRUE(isRefuted(overrun({moved, inside}, batch * channels * h * w)));
  EXPECT_TRUE(isRefuted(collision(
      {((floorMod(n, batch) * h + y) * w + x) * channels + c, both(inside, lt(zero, batch))})));
  EXPECT_TRUE(hasWitness(collision({((n * h + y) * h + x) * channels + c, inside})));
}

TEST_F(Layout, ChannelsMovedLastWithKnownSizes) {
  const Term first = id("t", number(256)) + id("b", number(77)) * 256 + counter() * (77 * 256);
  for (const auto &[w, h, channels] : {std::array<Int, 3>{7, 4, 6}, {100, 75, 3}, {224, 57, 96}}) {
    const Term inside = lt(first, number(w * h * channels * 10));
    Term n = first;
    const Term x = peel(n, number(w));
    const Term y = peel(n, number(h));
    const Term c = peel(n, number(channels));
    const Term moved = ((n * h + y) * w + x) * channels + c;
    EXPECT_TRUE(isRefuted(collision({moved, inside})));
    EXPECT_TRUE(isRefuted(collision({((n * w + x) * (h + 2) + y + 1) * channels + c, inside})));
    EXPECT_TRUE(isRefuted(overrun({moved, inside}, number(w * h * channels * 10))));
    EXPECT_TRUE(hasWitness(collision({((n * h + y) * h + x) * channels + c, inside})));
    EXPECT_TRUE(hasWitness(collision({moved, inside}, {first, inside})));
  }
}

TEST_F(Layout, PatchesAsColumns) {
  const Term w = size("w");
  const Term h = size("h");
  const Term side = size("side");
  Term channel = globalId("x").first;
  const Term x = peel(channel, w);
  const Term y = peel(channel, h);
  const Term i = counter("i");
  const Term j = counter("j");
  const Term index = (((channel * side + i) * side + j) * h + y) * w + x;
  EXPECT_TRUE(isRefuted(collision({index, both(lt(i, side), lt(j, side))})));
  EXPECT_TRUE(hasWitness(collision({index, both(le(i, side), lt(j, side))})));
}

TEST_F(Layout, SelfSortingTransform) {
  const Term span = size("span");
  const Term i = globalId("x").first;
  const Term r = counter("r");
  const Term index = floorDiv(i, span) * span * 4 + floorMod(i, span) + r * span;
  EXPECT_TRUE(isRefuted(collision({index, lt(r, number(4))})));
  EXPECT_TRUE(hasWitness(collision({index, lt(r, number(5))})));
}

TEST_F(Layout, TransposeInPlace) {
  const Term n = parameter("n");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Term above = both(lt(y, x), lt(x, n));
  const Term inside = both(lt(y, n), lt(x, n));
  EXPECT_TRUE(isRefuted(collision({y * n + x, above}, {x * n + y, above})));
  EXPECT_TRUE(hasWitness(collision({y * n + x, inside}, {x * n + y, inside})));
}

TEST_F(Layout, EliminationBelowAPivot) {
  const Term n = parameter("n");
  const Term pivot = size("pivot");
  const Term x = globalId("x").first + pivot;
  const Term y = globalId("y").first + pivot + 1;
  const Term beside = both(lt(pivot, x), lt(x, n));
  EXPECT_TRUE(isRefuted(collision({y * n + x, beside}, {y * n + pivot, beside})));
  EXPECT_TRUE(isRefuted(collision({y * n + x, beside}, {pivot * n + x, beside})));
  EXPECT_TRUE(hasWitness(collision({y * n + x, lt(x, n)}, {y * n + pivot, lt(x, n)})));
}

TEST_F(Layout, Wavefront) {
  const Term n = size("n");
  const Term diagonal = size("d");
  const Term b = id("b", diagonal);
  const Term x = b * 16 + id("t", number(16)) + 1;
  const Term r = counter("r");
  const Term y = (diagonal - 1 - b) * 16 + r + 1;
  const Term inside = both(lt(r, number(16)), le(diagonal * 16, n));
  const Term corner = (diagonal - 1 - b) * 16 * (n + 1) + b * 16;
  EXPECT_TRUE(isRefuted(collision({y * (n + 1) + x, inside})));
  EXPECT_TRUE(isRefuted(collision({y * (n + 1) + x, inside}, {corner, inside})));
  EXPECT_TRUE(hasWitness(collision({y * (n + 1) + x, inside}, {y * (n + 1) + x - 1, inside})));
}

TEST_F(Layout, SeveralElementsABlockApart) {
  const Term block = size("B", 1024);
  const Term count = size("m");
  const Term t = id("t", block);
  const Term grid = size("G");
  const Term b = id("b", grid);
  const Term k = counter();
  const Term pair = b * block * 2 + t + k * grid * block * 2;
  EXPECT_TRUE(isRefuted(collision({pair}, {pair + block})));
  EXPECT_TRUE(isRefuted(collision({(b * count + k) * block + t, lt(k, count)})));
  EXPECT_TRUE(isRefuted(collision({b * (count * block + 7) + k * block + t, lt(k, count)})));
  EXPECT_TRUE(hasWitness(collision({b * count + k * block + t, lt(k, count)})));
}

TEST_F(Layout, RowForEachWarp) {
  const Term n = parameter("n");
  const auto [i, all] = globalId("x");
  const Term row = floorDiv(i, number(32)) + counter("k") * floorDiv(all, number(32));
  const Term column = floorMod(i, number(32)) + counter("l") * 32;
  const Term isWhole = eq(floorMod(all, number(32)), zero);
  EXPECT_TRUE(isRefuted(collision({row * n + column, both(lt(column, n), isWhole)})));
  EXPECT_TRUE(hasWitness(collision({row * n + column, lt(column, n)})));
}

TEST_F(Layout, StridedPooling) {
  const Term w = size("w");
  const Term h = size("h");
  const Term step = size("step");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  const Term i = counter("i");
  const Term j = counter("j");
  const Term index = (y * step + i) * w + x * step + j;
  const Term inside = both(lt(x, floorDiv(w, step)), lt(y, floorDiv(h, step)));
  const Term guard = both(inside, both(lt(i, step), lt(j, step)));
  EXPECT_TRUE(isRefuted(collision({index, guard})));
  EXPECT_TRUE(isRefuted(overrun({index, guard}, w * h)));
  EXPECT_TRUE(hasWitness(collision({index, both(inside, both(le(i, step), lt(j, step)))})));
}

} // namespace
} // namespace hetcheck
