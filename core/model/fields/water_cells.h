#pragma once

#include "fields/flow_field.h"
#include "level/water_level.h"

namespace thalweg {

/// One cell of some water, which must outlive it.
struct WaterCell {
    const FlowField* field = nullptr;
    const WaterLevels* levels = nullptr; ///< It is null until a level node has given some.
    const Hydraulics* hydraulics = nullptr;
    int index = 0;

    const BankLayout& layout() const { return field->layout(); }
    const Cell& cell() const { return layout().cells[index]; }
};

/// The cells that pixels are drawn from. During a drag, some are those of an excerpt.
struct CellSource {
    using Finder = std::function<std::vector<WaterCell>(const Box&)>;

    explicit CellSource(Finder finder) : cellsTouching(std::move(finder)) {}

    /// These are all the cells of a field, which must outlive the source.
    CellSource(const FlowField& field, const WaterLevels* levels = nullptr)
        : cellsTouching([&field, levels](const Box& box) {
              std::vector<WaterCell> cells;
              for (const int index : field.layout().cellBounds.touching(box)) {
                  cells.push_back({&field, levels, nullptr, index});
              }
              return cells;
          }) {}

    Finder cellsTouching; ///< It always gives them in the same order.
    /// The field that gives a cell its flow, which may be a quicker or a steadier one than its own.
    std::function<FlowField(const WaterCell&)> fieldFor = [](const WaterCell& cell) {
        return *cell.field;
    };
};

} // namespace thalweg
