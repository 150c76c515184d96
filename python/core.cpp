// The compiled half of the Python package. thalweg/__init__.py is what users call.

#include "base/cancellation.h"
#include "base/error.h"
#include "base/reason.h"
#include "base/text.h"
#include "document/json_file.h"
#include "document/plugin_files.h"
#include "evaluator/worker.h"
#include "facade/description.h"
#include "facade/project.h"
#include "fields/point_currents.h"
#include "sources/changes.h"
#include "sources/source_options.h"

#include "bake/presets.h"
#include "document/project_file.h"
#include "import/import.h"
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace thalweg {
namespace {

namespace py = pybind11;

using Coordinates = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// What some work tells Python, from any thread.
class Reports {
public:
    void warn(const std::string& message) {
        const std::scoped_lock lock(mutex_);
        warnings_.push_back(message);
    }
    void setFraction(double fraction) { fraction_ = fraction; }
    RunObserver runObserver() {
        return {[this](const Node&, double fraction) { setFraction(fraction); },
                std::bind_front(&Reports::warn, this)};
    }

    /// It needs the interpreter's lock, and throws whatever Python raises.
    void deliver(const py::object& progress) {
        if (PyErr_CheckSignals() != 0) {
            throw py::error_already_set();
        }
        if (const double fraction = fraction_;
            std::exchange(shown_, fraction) != fraction && !progress.is_none()) {
            progress(fraction);
        }
    }
    /// Call it once the work has ended.
    void deliverWarnings() const {
        for (const std::string& message : warnings_) {
            py::module_::import("thalweg").attr("_warn")(message);
        }
    }

private:
    std::mutex mutex_;
    std::vector<std::string> warnings_;
    std::atomic<double> fraction_ = -1;
    double shown_ = -1;
};

/// Does work on another thread, so that Python's own threads run, and Ctrl+C stops it.
void runInterruptibly(const std::function<void(Reports&, const std::stop_token&)>& work,
                      const py::object& progress = py::none()) {
    Reports reports;
    {
        const py::gil_scoped_release released;
        Worker worker;
        std::future<void> done = worker.submit([&](const std::stop_token& stop) {
            try {
                work(reports, stop);
            } catch (const Error&) {
                throw;
            } catch (const std::exception& error) {
                throw Error("{}", reasonOf(error));
            }
        });
        while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            const py::gil_scoped_acquire held;
            reports.deliver(progress);
        }
        done.get();
    }
    reports.deliver(progress);
    reports.deliverWarnings();
}

Sources sourcesFrom(Words words) {
    Sources sources;
    CLI::App app;
    app.set_help_flag();
    addSourceOptions(app, sources);
    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        throw UsageError("{}", error.what());
    }
    return sources;
}

Document changed(const Document& document, const Sources& sources, Reports& reports,
                 const std::stop_token& stop) {
    return withChanges(document, sources, {.observer = reports.runObserver(), .stop = stop});
}

/// A bare terrain gets the rivers that are found in it, as it does on the command line.
Project withRivers(const Project& project, const std::stop_token& stop) {
    Project found = project;
    found.document = withChanges(project.document, {}, {.needsRivers = true, .stop = stop});
    return found;
}

Project openFrom(const Words& words) {
    const Sources sources = sourcesFrom(words);
    Document document;
    runInterruptibly([&](Reports& reports, const std::stop_token& stop) {
        document = changed(openSources(sources), sources, reports, stop);
    });
    return Project(std::move(document));
}

void change(Project& project, const Words& words, const std::string& edit) {
    Sources sources = sourcesFrom(words);
    sources.edit = Json::parse(edit);
    Document document = project.document;
    runInterruptibly([&](Reports& reports, const std::stop_token& stop) {
        document = changed(document, sources, reports, stop);
    });
    project.document = std::move(document);
}

std::string describe(const Project& project) {
    std::string text;
    runInterruptibly([&](Reports&, const std::stop_token& stop) {
        text = formatJson(describeProject(project.document, *project.scene(stop)->water, stop));
    });
    return text;
}

/// The assignments hold for this bake alone. Its runs and its found rivers are kept.
void bakeInto(Project& project, const std::string& folder, const std::string& node,
              const Words& assignments, const py::object& progress) {
    Project own = project;
    Document kept;
    const auto work = [&](Reports& reports, const std::stop_token& stop) {
        kept = withRivers(own, stop).document;
        own.document = changed(kept, {.assignments = assignments}, reports, stop);
        const BakeObserver observer{std::bind_front(&Reports::setFraction, &reports),
                                    std::bind_front(&Reports::warn, &reports)};
        own.bake({toPath(folder), node}, observer, reports.runObserver(), stop);
    };
    runInterruptibly(work, progress);
    for (Node& each : kept.nodes) {
        each.run = each.run ? each.run : own.document.node(each.id).run;
    }
    project.document = std::move(kept);
}

Coordinates velocityAt(const Project& project, const Coordinates& places) {
    const auto given = places.unchecked<2>();
    Polyline points;
    for (py::ssize_t row = 0; row < given.shape(0); ++row) {
        points.push_back({given(row, 0), given(row, 1)});
    }
    std::vector<std::optional<Point>> currents;
    runInterruptibly([&](Reports&, const std::stop_token& stop) {
        currents = currentsAt(project.scene(stop)->water->field, points, stop);
    });
    Coordinates result({given.shape(0), py::ssize_t{2}});
    for (py::ssize_t row = 0; row < given.shape(0); ++row) {
        result.mutable_at(row, 0) = currents[row].value_or(Point()).x;
        result.mutable_at(row, 1) = currents[row].value_or(Point()).y;
    }
    return result;
}

void define(py::module_& module) {
    const auto error = py::register_exception<Error>(module, "Error");
    py::register_exception<UsageError>(module, "UsageError",
                                       py::make_tuple(error, py::handle(PyExc_ValueError)));
    module.attr("version") = THALWEG_VERSION;
    module.def("set_preset_folder", [](const std::string& folder) {
        setOwnPluginFolder(toPath(folder));
        // Qt frees a plugin wrongly at exit if the thread that loaded it has ended.
        const Presets loaded;
    });
    // Work is done on a copy, as another of Python's threads may change the project meanwhile.
    py::class_<Project>(module, "Project")
        .def(py::init(&openFrom))
        .def("change", change)
        .def("describe", [](const Project& project) { return describe(Project(project)); })
        .def("bake", bakeInto)
        .def("velocity",
             [](const Project& project, const Coordinates& places) {
                 return velocityAt(Project(project), places);
             })
        .def("save", [](const Project& project, const std::string& path) {
            if (!isProject(toPath(path))) {
                throw UsageError("A project's name must end in {}, and \"{}\" does not.",
                                 projectExtension, path);
            }
            project.save(toPath(path));
        });
}

} // namespace
} // namespace thalweg

PYBIND11_MODULE(_core, module) {
    thalweg::define(module);
}
