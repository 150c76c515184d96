#pragma once

#include "evaluator/result_cache.h"
#include "fields/flow_modifier.h"
#include "flow/cell_flow.h"

namespace thalweg {

/// Reshapes the bed of a cell that `isShaped`. The cell's key must cover all that it reads.
using BedShaper = std::function<void(const BankLayout&, const Cell&, const Outline&, Bed&)>;

/// A network's water, computed a cell at a time on demand. Each step is cached by its own inputs,
/// so an edit recomputes only the cells that it changes and the pieces beside them.
class FlowField {
public:
    FlowField(std::shared_ptr<const BankLayout> layout, const CrossSection& crossSection,
              const FlowSettings& settings, ResultCache& cache);

    const BankLayout& layout() const { return *layout_; }
    const std::shared_ptr<const BankLayout>& sharedLayout() const { return layout_; }
    ResultCache& cache() const { return *cache_; }
    const CrossSection& crossSection() const { return crossSection_; }

    /// The same in all else, for other banks or another solver.
    FlowField withLayout(std::shared_ptr<const BankLayout> layout, BedShaper shaper = {}) const;
    FlowField withSolver(Solver solver) const;
    /// Gives the field whose cells `Cell::former` names.
    FlowField withFormer(const FlowField& former) const;

    /// Each acts on what those before it have left.
    FlowField withModifiers(const FlowModifiers& more) const;
    bool hasModifiers() const { return modifierCount_ > 0; }
    /// As it was before any run that is under way.
    FlowField steady() const;

    std::shared_ptr<const Outline> outline(int cell) const;
    std::shared_ptr<const Bed> bed(int cell) const;
    CellFlow flow(int cell, const std::stop_token& stop) const;
    /// It may be null if the cell has none.
    std::shared_ptr<const Boulders> boulders(int cell) const;

    /// How far simulations have moved the level within a box. It is empty if none has.
    Rise riseWithin(const Box& box) const;
    /// It is 0 if that is empty.
    Key riseKeyWithin(const Box& box) const;
    double greatestRise() const;

    /// Changes whenever a cell's flow does.
    Key flowKey(int cell) const;
    /// Changes whenever the flow in a box does.
    Key keyWithin(const Box& box) const;

    /// Every sheet of water, with islands as holes.
    std::vector<Polygon> waterPolygons(const std::stop_token& stop) const;

private:
    struct Solution;
    struct Modifiers;
    struct DraftWindow;

    FlowField withFirstModifiers(int count) const;
    FlowModifiers modifiers() const;
    std::vector<int> modifiersTouching(const Box& box) const;
    Key withModifierKeys(Key key, const Box& box) const;
    Key streamKey(int cell) const;

    Key subdomainKey(int body) const;
    std::shared_ptr<const Bed> bareBed(const Cell& cell) const;
    Bed finished(Bed bed, const Cell& cell, const Outline& outline) const;
    std::shared_ptr<const DraftWindow> draftWindow(int cell) const;
    std::shared_ptr<const Solution> solution(int cell, const std::stop_token& stop) const;
    std::shared_ptr<const Solution> subdomain(int body, const std::stop_token& stop) const;
    std::array<Segment, 2> sectionsOf(int overlap) const;

    std::shared_ptr<const BankLayout> layout_;
    std::shared_ptr<const BedShaper> shaper_;
    std::shared_ptr<const FlowField> former_;
    CrossSection crossSection_;
    FlowSettings settings_;
    Key settingsKey_;
    ResultCache* cache_;
    std::shared_ptr<const Modifiers> modifiers_;
    int modifierCount_ = 0; ///< Only the first so many act.
};

} // namespace thalweg
