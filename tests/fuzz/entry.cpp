// libFuzzer's entry points. THALWEG_FUZZ names the target: "project", "edits", "mesh" or "repair".
#include "base/error.h"
#include "fuzz/targets.h"

#include <QByteArray>

#include <map>
#include <stdexcept>

namespace thalweg {
namespace {

struct FuzzTarget {
    void (*run)(Bytes) = nullptr;
    bool takesJson = false;
};

const FuzzTarget& chosenTarget() {
    static const std::map<QByteArray, FuzzTarget> targets{{"project", {fuzzProject, true}},
                                                          {"edits", {fuzzEdits, true}},
                                                          {"mesh", {fuzzMesh}},
                                                          {"repair", {fuzzRepair}}};
    static const FuzzTarget& chosen = targets.at(qgetenv("THALWEG_FUZZ"));
    return chosen;
}

} // namespace

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error(what);
    }
}

} // namespace thalweg

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    // Most changes of single bytes would get no further than the JSON parser.
    const bool keepsSyntax = thalweg::chosenTarget().takesJson && seed % 4 != 0;
    const std::size_t changed = keepsSyntax ? thalweg::mutateJson({data, room}, size, seed) : 0;
    return changed > 0 ? changed : LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        thalweg::chosenTarget().run({data, size});
    } catch (const thalweg::Error& refusal) {
        thalweg::require(*refusal.what() != '\0', "A refusal has no message.");
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
