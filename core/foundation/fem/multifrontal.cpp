#include "fem/multifrontal.h"

#include "fem/packed_matrix.h"

#include <algorithm>
#include <array>

namespace thalweg {
namespace {

template <typename Value>
Value* roomFor(std::size_t count, std::pmr::memory_resource& memory) {
    return static_cast<Value*>(memory.allocate(count * sizeof(Value), alignof(Value)));
}

} // namespace

/// Halves the elements again and again. On the way back, the two halves' Schur complements are
/// summed, and each unknown whose elements have all been met is eliminated.
class MultifrontalFactors::Builder {
public:
    Builder(const ElementMatrices& matrices, MultifrontalFactors& factors)
        : matrices_(matrices),
          factors_(factors),
          rowCount_(static_cast<int>(matrices.unknowns.size() / matrices.places.size())),
          useCounts_(matrices.unknownCount),
          slots_(matrices.unknownCount, -1),
          elementMatrix_(rowCount_ * rowCount_) {
        for (const int unknown : matrices.unknowns) {
            if (unknown >= 0) {
                ++useCounts_[unknown];
            }
        }
    }

    void build() {
        std::vector<Placed> all(matrices_.places.size());
        for (int element = 0; element < std::ssize(all); ++element) {
            const Point offset = matrices_.places[element] - matrices_.places.front();
            all[element] = {{static_cast<float>(offset.x), static_cast<float>(offset.y)}, element};
        }
        factor(all);
        for (int unknown = 0; unknown < matrices_.unknownCount; ++unknown) {
            if (useCounts_[unknown] == 0) {
                factors_.untouched_.push_back(unknown);
            }
        }
    }

private:
    struct Placed {
        std::array<float, 2> place;
        int element = 0;
    };
    /// An unknown, and how many of its uses lie in some elements.
    struct Row {
        int unknown = 0;
        int useCount = 0;
    };

    /// A leaf's elements have about this many rows together.
    static constexpr int leafRows = 48;

    /// Leaves the elements' Schur complement on the stack, and returns its size.
    int factor(std::span<Placed> elements) {
        const std::size_t firstRow = stackedRows_.size();
        const std::size_t firstValue = stackedValues_.size();
        if (std::ssize(elements) <= std::max(leafRows / rowCount_, 1)) {
            sumElements(elements);
        } else {
            halve(elements);
            const int first = factor(elements.first(elements.size() / 2));
            const int second = factor(elements.subspan(elements.size() / 2));
            sumComplements(std::span(stackedRows_).subspan(firstRow), {first, second},
                           stackedValues_.data() + firstValue);
        }
        stackedRows_.resize(firstRow);
        stackedValues_.resize(firstValue);
        return finishFront();
    }

    static void halve(std::span<Placed> elements) {
        std::array low = elements.front().place;
        std::array high = low;
        for (const Placed& each : elements) {
            for (const int axis : {0, 1}) {
                low[axis] = std::min(low[axis], each.place[axis]);
                high[axis] = std::max(high[axis], each.place[axis]);
            }
        }
        const int axis = high[0] - low[0] > high[1] - low[1] ? 0 : 1;
        std::ranges::nth_element(elements, elements.begin() + std::ssize(elements) / 2, {},
                                 [axis](const Placed& each) { return each.place[axis]; });
    }

    std::span<const int> unknownsOf(const Placed& placed) const {
        return std::span(matrices_.unknowns)
            .subspan(std::size_t{1} * placed.element * rowCount_, rowCount_);
    }

    void meet(Row row) {
        if (int& slot = slots_[row.unknown]; slot < 0) {
            slot = static_cast<int>(rows_.size());
            rows_.push_back(row);
        } else {
            rows_[slot].useCount += row.useCount;
        }
    }

    /// Puts the rows that can be eliminated first, and clears a matrix for them all.
    PackedMatrix openFront() {
        const auto rest = std::ranges::partition(
            rows_, [&](Row row) { return row.useCount == useCounts_[row.unknown]; });
        inverses_.resize(rest.begin() - rows_.begin());
        for (int slot = 0; const Row row : rows_) {
            slots_[row.unknown] = slot++;
        }
        values_.assign(PackedMatrix::countFor(rows_.size()), 0);
        return {values_.data(), std::ssize(rows_)};
    }

    void sumElements(std::span<const Placed> elements) {
        for (const Placed& placed : elements) {
            for (const int unknown : unknownsOf(placed)) {
                if (unknown >= 0) {
                    meet({unknown, 1});
                }
            }
        }
        const PackedMatrix front = openFront();
        for (const Placed& placed : elements) {
            matrices_.write(placed.element, elementMatrix_);
            targets_.clear();
            for (int row = 0; const int unknown : unknownsOf(placed)) {
                if (unknown >= 0) {
                    targets_.push_back({slots_[unknown], row});
                }
                ++row;
            }
            addElement(front);
        }
    }

    void addElement(const PackedMatrix& front) {
        for (auto column = targets_.begin(); column != targets_.end(); ++column) {
            const double* values = &elementMatrix_[column->source * rowCount_];
            front.column(column->slot)[column->slot] += values[column->source];
            for (auto row = column + 1; row != targets_.end(); ++row) {
                const int low = std::min(row->slot, column->slot);
                const int high = std::max(row->slot, column->slot);
                front.column(low)[high] += (low == high ? 2 : 1) * values[row->source];
            }
        }
    }

    void sumComplements(std::span<const Row> rows, std::array<int, 2> sizes, const double* values) {
        std::ranges::for_each(rows, [&](Row row) { meet(row); });
        const PackedMatrix front = openFront();
        for (const int size : sizes) {
            // Each row's slot is paired with where its column starts.
            targets_.resize(size);
            for (int row = 0; row < size; ++row) {
                const int slot = slots_[rows[row].unknown];
                targets_[row] = {slot, static_cast<int>(front.column(slot) - front.values)};
            }
            for (int column = 0; column < size; ++column) {
                const auto [slot, start] = targets_[column];
                for (const Target row : std::span(targets_).subspan(column)) {
                    // Columns start in rising order, so the earlier start is the lower slot's.
                    front.values[std::min(start, row.source) + std::max(slot, row.slot)] +=
                        *values++;
                }
            }
            rows = rows.subspan(size);
        }
    }

    int finishFront() {
        const PackedMatrix front{values_.data(), std::ssize(rows_)};
        const int pivotCount = static_cast<int>(inverses_.size());
        const std::size_t restCount = PackedMatrix::countFor(front.size - pivotCount);
        if (pivotCount > 0) {
            eliminateFirst(front, inverses_);
            keepColumns(front, values_.size() - restCount);
        }
        stackedValues_.insert(stackedValues_.end(), values_.end() - restCount, values_.end());
        stackedRows_.insert(stackedRows_.end(), rows_.begin() + pivotCount, rows_.end());
        for (const Row row : rows_) {
            slots_[row.unknown] = -1;
        }
        rows_.clear();
        return static_cast<int>(front.size) - pivotCount;
    }

    void keepColumns(const PackedMatrix& front, std::size_t count) {
        int* unknowns = roomFor<int>(rows_.size(), factors_.memory_);
        std::ranges::transform(rows_, unknowns, &Row::unknown);
        const PackedMatrix kept{roomFor<double>(count, factors_.memory_), front.size};
        for (int pivot = 0; pivot < std::ssize(inverses_); ++pivot) {
            const double inverse = inverses_[pivot];
            kept.column(pivot)[pivot] = inverse;
            std::transform(front.column(pivot) + pivot + 1, front.column(pivot) + front.size,
                           kept.column(pivot) + pivot + 1,
                           [inverse](double value) { return value * inverse; });
            factors_.isSound_ = factors_.isSound_ && std::isfinite(inverse);
        }
        factors_.fronts_.push_back({unknowns, kept.values, static_cast<int>(front.size),
                                    static_cast<int>(inverses_.size())});
    }

    struct Target {
        int slot = 0;
        int source = 0;
    };

    const ElementMatrices& matrices_;
    MultifrontalFactors& factors_;
    int rowCount_;
    std::vector<int> useCounts_;
    std::vector<int> slots_; ///< Each unknown's row in the open front, or -1.

    std::vector<Row> stackedRows_;
    std::vector<double> stackedValues_;

    // These belong to the open front.
    std::vector<Row> rows_;
    std::vector<double> values_;
    std::vector<double> inverses_; ///< One for each pivot.
    std::vector<Target> targets_;
    std::vector<double> elementMatrix_;
};

MultifrontalFactors::MultifrontalFactors(const ElementMatrices& matrices) {
    if (!matrices.places.empty()) {
        Builder(matrices, *this).build();
    }
}

void MultifrontalFactors::solve(std::span<double> values) const {
    for (const auto& [unknowns, columns, size, pivotCount] : fronts_) {
        const double* entry = columns;
        for (int pivot = 0; pivot < pivotCount; ++pivot) {
            const double value = values[unknowns[pivot]];
            values[unknowns[pivot]] = value * *entry++;
            for (int row = pivot + 1; row < size; ++row) {
                values[unknowns[row]] -= value * *entry++;
            }
        }
    }
    for (auto front = fronts_.rbegin(); front != fronts_.rend(); ++front) {
        const auto& [unknowns, columns, size, pivotCount] = *front;
        const double* entry =
            columns + PackedMatrix::countFor(size) - PackedMatrix::countFor(size - pivotCount);
        for (int pivot = pivotCount - 1; pivot >= 0; --pivot, --entry) {
            double sum = 0;
            for (int row = size - 1; row > pivot; --row) {
                sum += values[unknowns[row]] * *--entry;
            }
            values[unknowns[pivot]] -= sum;
        }
    }
    for (const int unknown : untouched_) {
        values[unknown] = 0;
    }
}

} // namespace thalweg
