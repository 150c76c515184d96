#include "sources/sources.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/reason.h"
#include "document/edits.h"
#include "importing/import.h"
#include "importing/reimport.h"
#include "nodes/project_origin.h"

namespace thalweg {
namespace {

Document loadFirstFile(const ImportOptions& import) {
    Document document = openProject(import.files.front());
    return import.dem == DemSettings() ? document : setDem(std::move(document), import.dem);
}

} // namespace

Document openSources(const Sources& sources) {
    const ImportOptions& import = sources.import;
    if (sources.empty()) {
        throw UsageError("No source was given. Name a .thalweg project, or GIS files.");
    }
    if (import.files.empty() && import.dem.files.empty()) {
        return makeDocument(import.crs ? import.crs->text() : "", nullptr);
    }
    if (std::ranges::none_of(import.files, isProject)) {
        return importFiles(import);
    }
    if (import.files.size() > 1) {
        throw UsageError("A project cannot be combined with other sources. Give one project, or "
                         "only GIS files.");
    }
    if (!sources.importFlags.empty()) {
        throw UsageError("{} is for GIS files, and a project has been imported already. Use it "
                         "with `thalweg reimport`.",
                         sources.importFlags.front());
    }
    return loadFirstFile(import);
}

Document reimportSources(const Sources& sources) {
    const Paths& files = sources.import.files;
    if (files.empty() || !isProject(files.front())) {
        throw UsageError("Name the project first, and then any files that replace its own.");
    }
    Document document = loadFirstFile(sources.import);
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
