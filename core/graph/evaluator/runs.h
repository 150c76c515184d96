#pragma once

// Starting the simulations of nodes, and keeping what they give.

#include "evaluator/evaluator.h"
#include "evaluator/simulation.h"

namespace thalweg {

enum class RunState { Missing, Stale, Current };

RunState runStateOf(const NodeContext& context);
/// For a node's evaluation: says so, if its run is missing or stale.
void reportRun(const NodeContext& context, Point location, Problems& problems);
bool reportsStaleRun(const Problems& problems, const std::string& id);

/// For `Simulator::inputsOf`: a node's own key, without its run or some of its parameters.
Key keyWithoutRun(Node node, std::initializer_list<const char*> ignoredParameters);

/// A simulation, with what is needed to put its results into a document.
class Run {
public:
    explicit Run(const NodeContext& context);

    Simulation& simulation() const { return *simulation_; }
    /// Whether it was started from what a node is now given.
    bool suits(const NodeContext& context) const;
    /// Until it is as long as a node asks.
    int stepsLeft(const Node& node) const;

    std::shared_ptr<const SimulationCache> snapshot() const;
    std::shared_ptr<const SimulationCache> result(const std::stop_token& stop) const;

private:
    std::shared_ptr<const SimulationCache> labelled(SimulationCache run) const;

    Key inputs_;
    std::unique_ptr<Simulation> simulation_;
};

/// An edit. It also sets the node's length to that of the run.
Document withRun(Document document, const std::string& id,
                 std::shared_ptr<const SimulationCache> run);

struct RunObserver {
    std::function<void(const Node&, double fraction)> progress = [](const Node&, double) {
    };
    std::function<void(const std::string&)> warn = [](const std::string&) {
    };
    std::function<void(const Node&, const std::string&)> note = [](const Node&,
                                                                   const std::string&) {
    };
};

using RunChoice = std::function<bool(const NodeContext&)>;
bool lacksRun(const NodeContext& context);

/// An edit that runs the chosen ones among a node and those that it depends on, the earliest first.
Document withRunsUpTo(Document document, const std::string& id, const RunChoice& isChosen,
                      Evaluator& evaluator, const RunObserver& observer,
                      const std::stop_token& stop);

} // namespace thalweg
