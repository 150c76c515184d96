#include "sources/source_options.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/longitudes.h"
#include "gis/units.h"

namespace thalweg {
namespace {

constexpr const char* importGroup = "Reading GIS files";

Box clipOf(const double* numbers) {
    if (const auto clip = regionBetween({numbers[0], numbers[1]}, {numbers[2], numbers[3]})) {
        return *clip;
    }
    throw UsageError("--clip takes WEST SOUTH EAST NORTH in degrees, in that order.");
}

void addDemOptions(CLI::App& app, DemSettings& dem) {
    static const std::map<std::string, double> units{
        {"m", 1}, {"ft", metresPerFoot}, {"us-ft", metresPerSurveyFoot}};
    for (CLI::Option* option :
         {addWord(app, "--dem", "FILE",
                  "The terrain: a DEM, a heightmap or a mesh. Repeat it for several tiles.",
                  [&](const std::string& file) { dem.files.push_back(toPath(file)); }),
          addWord(app, "--dem-unit", "m|ft|us-ft", "The unit of its heights.",
                  [&](const std::string& unit) { dem.heightUnit = units.at(unit); })
              ->check(CLI::IsMember(units)),
          app.add_option("--dem-size", dem.size, "The width of a heightmap that has no place.")
              ->check(CLI::Range(1.0, 1e7))
              ->option_text("METRES"),
          app.add_option("--dem-height", dem.heightRange,
                         "What a heightmap's whole range of values spans.")
              ->check(CLI::Range(0.01, 5e4))
              ->option_text("METRES"),
          addWord(app, "--dem-encoding", "terrain-rgb|terrarium|big-endian|plain",
                  "How it holds its heights, where the file cannot say.",
                  [&](const std::string& name) { dem.encoding = heightEncodingNamed(name); })
              ->check(CLI::IsMember(heightEncodingNames()))}) {
        option->group("Terrain");
    }
}

void addMeshOptions(CLI::App& app, Sources& sources) {
    for (CLI::Option* option :
         {addWord(app, "--asset", "FILE", "Add a mesh that obstacles can name. Repeatable.",
                  [&](const std::string& file) { sources.assetFiles.push_back(toPath(file)); }),
          addWord(app, "--boulders", "FILE",
                  "Add such a mesh, and make the channel's boulders of it. Repeatable.",
                  [&](const std::string& file) { sources.boulderFiles.push_back(toPath(file)); }),
          addWord(app, "--mesh-axes", "AXES",
                  "How this command's meshes lie: " + joined(meshAxesPresets()) +
                      ", or such as east,north,up. A unit may follow, as in z-up,cm.",
                  [&](const std::string& axes) {
                      basisOf(axes, {});
                      sources.import.meshFrame.axes = axes;
                  })}) {
        option->group("Your own meshes");
    }
}

void addImportOptions(CLI::App& app, Sources& sources) {
    ImportOptions& import = sources.import;
    static const std::map<std::string, Direction> directions{{"auto", Direction::Auto},
                                                             {"as-drawn", Direction::AsDrawn},
                                                             {"reversed", Direction::AsDrawn}};
    const auto text = [&](const std::string& name, std::string& target, const std::string& label,
                          const std::string& help) {
        return app.add_option(name, target, help)->option_text(label);
    };
    for (CLI::Option* option :
         {addWord(app, "--layer", "NAME", "A layer to read. Repeatable.",
                  [&](const std::string& name) { import.layers.push_back(name); }),
          addWord(app, "--crs", "CRS", "For files that have none: EPSG:32632, WKT, or none.",
                  [&](const std::string& crs) { import.crs = Crs::parse(crs); }),
          addWord(app, "--override-crs", "CRS", "For every file, whatever it says of itself.",
                  [&](const std::string& crs) {
                      import.crs = Crs::parse(crs);
                      import.overridesCrs = true;
                  }),
          text("--discharge-field", import.discharge.field, "COLUMN", "The column of discharges."),
          text("--discharge-unit", import.discharge.unit, "m3/s|cfs|l/s", "Their unit."),
          text("--width-field", import.width.field, "COLUMN", "The column of widths."),
          text("--width-unit", import.width.unit, "m|ft|us-ft|cm|km", "Their unit."),
          text("--depth-field", import.depth.field, "COLUMN", "The column of mean depths."),
          text("--depth-unit", import.depth.unit, "m|ft|us-ft|cm|km", "Their unit."),
          addWord(
              app, "--decimal-mark", "point|comma", "For numbers stored as text.",
              [&](const std::string& mark) { import.decimalMark = mark == "comma" ? ',' : '.'; })
              ->check(CLI::IsMember({"point", "comma"})),
          text("--encoding", import.codePage, "NAME",
               "The code page of a file that declares none, such as CP1251."),
          addWord(app, "--direction", "auto|as-drawn|reversed", "Which way the lines flow.",
                  [&](const std::string& name) {
                      import.direction = directions.at(name);
                      import.reverseLines = name == "reversed";
                  })
              ->check(CLI::IsMember(directions)),
          app.add_option("--gap-tolerance", import.gapTolerance,
                         "The longest gap or overshoot to repair, usually 10.")
              ->check(CLI::Range(0.0, 1e4))
              ->option_text("METRES"),
          addNumbers(
              app, "--inlet", "LON LAT",
              "Where water enters a water area; x and y if there is no CRS. Repeatable.",
              [&](const double* numbers) { import.inlets.push_back({numbers[0], numbers[1]}); }),
          addNumbers(
              app, "--outlet", "LON LAT", "Where it leaves. Repeatable.",
              [&](const double* numbers) { import.outlets.push_back({numbers[0], numbers[1]}); }),
          addNumbers(app, "--clip", "WEST SOUTH EAST NORTH", "Import only this region, in degrees.",
                     [&](const double* numbers) { import.clip = clipOf(numbers); })}) {
        option->group(importGroup)->each([&sources, option](const std::string&) {
            sources.importFlags.push_back(option->get_name());
        });
    }
}

} // namespace

void addSourceOptions(CLI::App& app, Sources& sources) {
    const auto takeFiles = [&](const Words& files) {
        std::ranges::transform(files, std::back_inserter(sources.import.files), toPath);
    };
    app.add_option_function<Words>("SOURCE", takeFiles, "A .thalweg project, GIS files, or both.")
        ->option_text("...");
    addWord(app, "--add", "TYPE", "Add a node, such as fractal, erosion or extract. Repeatable.",
            [&](const std::string& type) { sources.addedNodes.push_back(type); });
    addWord(app, "--rerun", "NODE", "Do a node's run, or find the rivers, again. Repeatable.",
            [&](const std::string& id) { sources.reruns.push_back(id); });
    addWord(app, "--set", "NODE.PARAMETER=VALUE",
            "Change a parameter; see `thalweg nodes`. Repeatable.",
            [&](const std::string& assignment) { sources.assignments.push_back(assignment); });
    const auto pin = [&](PinKind kind) {
        return [&sources, kind](const double* numbers) {
            sources.pins.push_back({kind, {numbers[0], numbers[1]}, numbers[2]});
        };
    };
    addNumbers(app, "--pin-discharge", "X Y M3_PER_S",
               "Set the discharge of the reach at a point of the project's CRS.",
               pin(PinKind::Discharge));
    addNumbers(app, "--pin-share", "X Y SHARE",
               "Set the share, 0 to 1, that the branch at a point takes of its fork.",
               pin(PinKind::Share));
    addNumbers(app, "--pin-level", "X Y METRES", "Set the water's level at a point.",
               pin(PinKind::Level));
    addNumbers(app, "--origin", "X Y Z",
               "Set the point of the project's CRS that is (0, 0, 0) in an engine.",
               [&](const double* numbers) {
                   sources.origin = {{numbers[0], numbers[1]}, numbers[2]};
                   sources.import.meshFrame.origin = sources.origin->position;
                   sources.import.meshFrame.height = sources.origin->height;
               });
    addWord(app, "--rocks", "FILE",
            "Add rocks: a scene of meshes, points with a radius, or polygons. Repeatable.",
            [&](const std::string& file) { sources.rockFiles.push_back(toPath(file)); });
    addMeshOptions(app, sources);
    addWord(app, "--edits", "FILE.json", "Make the edits that a file lists. Repeatable.",
            [&](const std::string& file) { sources.editScripts.push_back(toPath(file)); });
    addWord(app, "--level", "FILE.json", "Take the paths and rocks that an engine has sent.",
            [&](const std::string& file) { sources.levels.push_back(toPath(file)); });
    addWord(app, "--bypass", "NODE", "Leave a node out. Repeatable.",
            [&](const std::string& id) { sources.bypassed.push_back(id); });
    app.add_option("--threads", sources.threads, "Use at most this many.")
        ->check(CLI::Range(1, 4096))
        ->option_text("N");
    addDemOptions(app, sources.import.dem);
    addWord(app, "--dem-over", "FILE", "Lay another DEM over it, such as lidar. Repeatable.",
            [&](const std::string& file) { sources.demsOver.push_back(toPath(file)); })
        ->group("Terrain");
    app.add_option("--bed", sources.import.bed,
                   "surveyed if the DEM holds the rivers' bed. Nothing is then carved.")
        ->check(CLI::IsMember({"carved", "surveyed"}))
        ->option_text("carved|surveyed")
        ->group("Terrain");
    addImportOptions(app, sources);
}

} // namespace thalweg
