#pragma once

#include "document/simulation_cache.h"

#include <stop_token>

namespace thalweg {

/// A node's run: a job outside the document. For one thread at a time.
class Simulation {
public:
    virtual ~Simulation() = default;

    // In the unit of the node's parameter for its length.
    virtual double stepLength() const = 0;
    virtual double lengthDone() const = 0;
    /// For one that is to be watched at its natural pace, once it is as long as its node asks.
    virtual double secondsPerStep() const { return 0; }

    virtual void advance(int steps, const std::stop_token& stop) = 0;

    // The caller fills in their inputs and their length.
    /// To be watched, and quick to make.
    virtual SimulationCache snapshot() = 0;
    virtual SimulationCache result(const std::stop_token& stop) = 0;

    /// What it will cost, for one that is large enough to say so beforehand.
    virtual std::string plan() const { return {}; }
    /// Its size, and what it runs on.
    virtual std::string description() const = 0;
    /// Where it departs from what was asked for; or nothing.
    virtual std::string warning() const = 0;
};

} // namespace thalweg
