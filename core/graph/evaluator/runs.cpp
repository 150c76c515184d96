#include "evaluator/runs.h"

#include "document/edits.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

double wantedLengthOf(const Node& node) {
    return node.get<double>(node.type->simulator->lengthParameter);
}

std::string staleMessageOf(const std::string& id) {
    return fmt::format("Node {0} shows a run from before its inputs or settings changed. Run it "
                       "again, in the editor or with --rerun {0}.",
                       id);
}

void listInOrder(const Document& document, const std::string& id, std::vector<std::string>& ids) {
    if (std::ranges::count(ids, id) == 0) {
        for (const auto& [input, source] : document.node(id).inputs) {
            listInOrder(document, source, ids);
        }
        ids.push_back(id);
    }
}

std::shared_ptr<const SimulationCache> runToEnd(const NodeContext& context,
                                                const RunObserver& observer) {
    constexpr int reports = 100;
    const Run run(context);
    Simulation& simulation = run.simulation();
    const bool isLarge = !simulation.plan().empty();
    if (isLarge) {
        observer.note(context.node, simulation.plan());
    }
    const int batch = std::max(1, run.stepsLeft(context.node) / reports);
    while (run.stepsLeft(context.node) > 0) {
        simulation.advance(std::min(batch, run.stepsLeft(context.node)), context.stop);
        observer.progress(context.node,
                          std::min(1.0, simulation.lengthDone() / wantedLengthOf(context.node)));
    }
    if (isLarge) {
        observer.note(context.node, simulation.description());
    }
    if (!simulation.warning().empty()) {
        observer.warn(simulation.warning());
    }
    return run.result(context.stop);
}

} // namespace

bool lacksRun(const NodeContext& context) {
    return !context.node.run || context.node.run->isLost();
}

RunState runStateOf(const NodeContext& context) {
    if (lacksRun(context)) {
        return RunState::Missing;
    }
    const SimulationCache& run = *context.node.run;
    const bool isCurrent =
        run.isLive || (run.length == wantedLengthOf(context.node) &&
                       run.inputs == context.node.type->simulator->inputsOf(context));
    return isCurrent ? RunState::Current : RunState::Stale;
}

Key keyWithoutRun(Node node, std::initializer_list<const char*> ignoredParameters) {
    node.run = nullptr;
    for (const char* name : ignoredParameters) {
        node.parameters.erase(name);
    }
    return node.ownKey();
}

void reportRun(const NodeContext& context, Point location, Problems& problems) {
    const std::string& id = context.node.id;
    const RunState state = context.before ? RunState::Current : runStateOf(context);
    if (state == RunState::Stale) {
        problems.push_back({"stale-run", staleMessageOf(id), location});
    } else if (state == RunState::Missing) {
        problems.push_back(
            {"missing-run",
             fmt::format(fmt::runtime(context.node.run
                                          ? "The file of node {}'s run is missing or damaged. {}"
                                          : "Node {} has no run yet. {}"),
                         id, "Run it and keep the result, or an export will."),
             location});
    }
}

bool reportsStaleRun(const Problems& problems, const std::string& id) {
    return std::ranges::count(problems, staleMessageOf(id), &Problem::message) > 0;
}

Run::Run(const NodeContext& context)
    : inputs_(context.node.type->simulator->inputsOf(context)),
      simulation_(context.node.type->simulator->start(context)) {}

bool Run::suits(const NodeContext& context) const {
    return context.node.type->simulator->inputsOf(context) == inputs_;
}

int Run::stepsLeft(const Node& node) const {
    const double left = wantedLengthOf(node) - simulation_->lengthDone();
    return static_cast<int>(std::ceil(left / simulation_->stepLength() - 1e-6));
}

std::shared_ptr<const SimulationCache> Run::labelled(SimulationCache run) const {
    run.inputs = inputs_;
    run.length = std::floor(simulation_->lengthDone() + 1e-6);
    return SimulationCache::sealed(std::move(run));
}

std::shared_ptr<const SimulationCache> Run::snapshot() const {
    SimulationCache run = simulation_->snapshot();
    run.isLive = true;
    return labelled(std::move(run));
}

std::shared_ptr<const SimulationCache> Run::result(const std::stop_token& stop) const {
    return labelled(simulation_->result(stop));
}

Document withRun(Document document, const std::string& id,
                 std::shared_ptr<const SimulationCache> run) {
    if (!run->isLive) {
        const std::string& parameter = document.node(id).type->simulator->lengthParameter;
        document = setParameter(std::move(document), id, parameter, run->length);
    }
    return setRun(std::move(document), id, std::move(run));
}

Document withRunsUpTo(Document document, const std::string& id, const RunChoice& isChosen,
                      Evaluator& evaluator, const RunObserver& observer,
                      const std::stop_token& stop) {
    std::vector<std::string> ids;
    listInOrder(document, id, ids);
    for (const std::string& each : ids) {
        const Node& node = document.node(each);
        if (!node.type->simulator || node.isBypassed) {
            continue;
        }
        if (const NodeContext context = evaluator.contextOf(document, node, stop);
            isChosen(context)) {
            document = withRun(document, each, runToEnd(context, observer));
        }
    }
    return document;
}

} // namespace thalweg
