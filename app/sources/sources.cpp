#include "sources/sources.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/reason.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "facade/project.h"
#include "import/import.h"
#include "import/reimport.h"
#include "mesh_files/mesh_file.h"
#include "nodes/node_types.h"

namespace thalweg {

Document openSources(const Sources& sources) {
    const ImportOptions& import = sources.import;
    if (sources.empty()) {
        throw UsageError("No source was given. Name a .thalweg project, or GIS files.");
    }
    if (import.files.empty() && import.dem.files.empty()) {
        return withBedOf(makeDocument(import.crs ? import.crs->text() : "", nullptr), import);
    }
    if (import.files.size() == 1 && isProject(import.files.front()) &&
        !sources.importFlags.empty()) {
        throw UsageError("{} is for GIS files, and a project has been imported already. Use it "
                         "with `thalweg reimport`.",
                         sources.importFlags.front());
    }
    Document document = Project::open(import).document;
    // The files of a made-up world share their (0, 0) with its level.
    if (document.crs.empty() && std::ranges::none_of(import.files, isProject) &&
        std::ranges::any_of(sources.rockFiles, isMeshFile)) {
        document.origin = {import.meshFrame.origin, import.meshFrame.height};
    }
    return document;
}

Document withChosenNode(Document document, const Sources& sources) {
    if (sources.nodeType != nullptr && document.node(sources.node).type != sources.nodeType) {
        throw UsageError("--node takes a node of type {} here, and {} is of type {}.",
                         sources.nodeType->name, sources.node,
                         document.node(sources.node).type->name);
    }
    return sources.nodeType == nullptr ? document : withFocus(std::move(document), sources.node);
}

Document reimportSources(const Sources& sources) {
    const Paths& files = sources.import.files;
    if (files.empty() || !isProject(files.front())) {
        throw UsageError("Name the project first, and then any files that replace its own.");
    }
    Document document =
        Project::open({.files = {files.front()}, .dem = sources.import.dem}).document;
    if (sources.nodeType == nullptr) {
        document = withFocus(document, document.nodeOfType(riversNode()).id);
    }
    document = withChosenNode(std::move(document), sources);
    const ImportOptions old = importOptionsOf(document);
    ImportOptions options = amended(old, sources.import);
    if (std::ranges::count(sources.importFlags, "--direction") > 0) {
        options.direction = sources.import.direction;
        options.reverseLines = sources.import.reverseLines;
    }
    options.dem = old.dem;
    options.files = files.size() > 1 ? Paths(files.begin() + 1, files.end()) : old.files;
    ImportSurvey unused;
    return reimport(std::move(document), options, unused);
}

int statusOf(const char* program, const std::function<int()>& work) {
    const auto fail = [&](int status, const char* message) {
        fmt::print(stderr, "{}: {}\n", program, message);
        return status;
    };
    try {
        return work();
    } catch (const UsageError& error) {
        return fail(exitUsage, error.what());
    } catch (const Cancelled&) {
        return fail(exitFailed, "Interrupted. Earlier output is as it was.");
    } catch (const std::bad_alloc&) {
        return fail(exitFailed,
                    "Out of memory. Work on a smaller region with --clip, or use fewer --threads.");
    } catch (const std::exception& error) {
        return fail(exitFailed, reasonOf(error).c_str());
    }
}

} // namespace thalweg
