#include "base/error.h"
#include "document/project_file.h"
#include "fuzz/targets.h"
#include "nodes/node_types.h"
#include "project/edit_script.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/rocks.h"

#include <random>

namespace thalweg {
namespace {

/// Goes down from the root by chance, and stops anywhere on the way.
Json& anyPartOf(Json& json, std::mt19937& random) {
    Json* part = &json;
    while (part->is_structured() && !part->empty() && (part == &json || random() % 12 != 0)) {
        const bool leadsOn = random() % 8 != 0;
        const char* deepest = part->contains("nodes") ? "nodes" : "data";
        part = leadsOn && part->contains(deepest)
                   ? &(*part)[deepest]
                   : &*std::next(part->begin(), static_cast<int>(random() % part->size()));
    }
    return *part;
}

void requireSavedWhole(const Document& document) {
    static const Scratch scratch;
    try {
        saveProject(document, scratch / "saved.thalweg");
        require(loadProject(scratch / "saved.thalweg", allNodeTypes()) == document,
                "A project changed when it was saved.");
    } catch (const Error& error) {
        require(false, error.what());
    }
}

} // namespace

std::size_t mutateJson(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed) {
    static const Json oddities = Json::parse(
        R"([null, true, 0, -1, 0.5, 2147483647, 4294967296, 1e308, -1e308, 1e-320, "", "..", [], {},
            [[]], [0], [[0, 0]], [[0, 0], [0, 0]]])");
    Json json = Json::parse(buffer.first(size), nullptr, false);
    if (json.is_discarded()) {
        return 0;
    }
    std::mt19937 random(seed);
    const Json other =
        random() % 3 == 0 ? anyPartOf(json, random) : oddities[random() % oddities.size()];
    Json& part = anyPartOf(json, random);
    if (part.is_structured() && !part.empty() && random() % 2 == 0) {
        part.erase(std::next(part.begin(), static_cast<int>(random() % part.size())));
    } else {
        part = other;
    }
    const std::string text = json.dump();
    if (text.size() > buffer.size()) {
        return 0;
    }
    std::ranges::copy(text, buffer.begin());
    return text.size();
}

void fuzzProject(Bytes bytes) {
    static const Scratch scratch;
    requireSavedWhole(
        loadProject(scratch.write("read.thalweg", {bytes.begin(), bytes.end()}), allNodeTypes()));
}

void fuzzEdits(Bytes bytes) {
    static const Document start = documentWith(confluenceReaches(), {cylinderAt({300, 0}, 2)});
    const Json steps = Json::parse(bytes, nullptr, false);
    Document document = start;
    for (const Json& step : steps.is_array() ? steps : Json::array()) {
        try {
            document = applyEdit(document, step);
        } catch (const Error& refusal) {
            require(*refusal.what() != '\0', "A refusal has no message.");
        }
    }
    requireSavedWhole(document);
}

} // namespace thalweg
