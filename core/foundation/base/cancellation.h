#pragma once

#include <exception>
#include <stop_token>

namespace thalweg {

/// Unwinds work whose result is no longer wanted.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace thalweg
