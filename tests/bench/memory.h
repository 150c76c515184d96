#pragma once

#include <fstream>
#include <string>

namespace thalweg {

// Both work on Linux only; elsewhere the peak reads 0.

inline void forgetPeakMemory() {
    std::ofstream("/proc/self/clear_refs") << 5;
}

inline double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1000;
}

} // namespace thalweg
