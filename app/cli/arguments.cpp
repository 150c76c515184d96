#include "arguments.h"

#include "base/error.h"
#include "base/text.h"
#include "nodes/node_types.h"
#include "samples/samples.h"
#include "sources/source_options.h"

namespace thalweg {
namespace {

void addSetting(CLI::App& app, Arguments& arguments, const std::string& flag,
                const std::string& label, const std::string& nodeType, const std::string& parameter,
                const std::string& help) {
    const auto take = [=, &arguments](const Words& words) {
        arguments.settings.push_back({flag, nodeType, parameter, joined(words, ",")});
    };
    const int count = static_cast<int>(std::ranges::count(label, ' ')) + 1;
    app.add_option_function<Words>(flag, take, help)
        ->expected(count)
        ->allow_extra_args(false)
        ->option_text(label);
}

void addErodeOptions(CLI::App& app, Arguments& arguments) {
    const auto add = std::bind_front(addSetting, std::ref(app), std::ref(arguments));
    add("--steps", "N", "erosion", "steps", "3000 if not given.");
    add("--preset", "NAME", "erosion", "preset",
        "gullies (the default), badlands, weathered or rivers.");
    add("--device", "cpu|gpu", "erosion", "device",
        "A real graphics card if there is one, when not given.");
    app.add_flag_callback(
        "--closed",
        [&] { arguments.settings.push_back({"--closed", "erosion", "edges", "walls"}); },
        "Let nothing leave over the edge.");
    app.add_flag("--maps", arguments.writesMaps, "Also write maps of erosion, deposit and runoff.");
}

void addBakeOptions(CLI::App& app, Arguments& arguments) {
    const auto add = std::bind_front(addSetting, std::ref(app), std::ref(arguments));
    add("--preset", "NAME", "export", "preset",
        "flowmap (the default), gis, threejs, godot, unity, unreal, gltf, usd, uv or flipbook.");
    add("--outputs", "NAME,...", "export", "outputs",
        "What flowmap and uv write; see `thalweg nodes`.");
    add("--channels", "NAME,...", "export", "channels", "What the flow map's channels hold.");
    add("--bits", "8|16|32", "export", "bits", "For each channel; 32 writes floats in an EXR.");
    add("--layout", "tiles|single", "export", "layout", "single is one power-of-two texture.");
    add("--godot-version", "4|3", "export", "godot_version", "4 if not given.");
    add("--pixel-size", "METRES", "export", "pixel_size",
        "Chosen from the rivers' width if not given.");
    add("--tile-size", "PIXELS", "export", "tile_size",
        "The side of a PNG tile; 512 if not given.");
    add("--terrain-spacing", "METRES", "export", "terrain_spacing",
        "Between the samples of a heightmap, which is then cut into tiles.");
    add("--extent", "XMIN YMIN XMAX YMAX", "export", "extent",
        "The region to bake, in the project's CRS.");
    add("--solver", "NAME", "flow", "solver",
        "harmonic (the default) or idw. simulate adds eddies over the bake's extent, and "
        "shallow-water a free surface.");
    addWord(app, "--shard", "I/N",
            "Bake only the I-th of N shares of the tiles, for `thalweg merge`.",
            [&](const std::string& text) { arguments.shard = text; });
    app.add_flag("--estimate", arguments.onlyEstimates,
                 "Say how large and how slow it would be, and write nothing.");
    add("--wave-speed", "M_PER_S", "waves", "speed",
        "Shockwaves stand where the current is faster. Chosen at each rock if not given.");
}

void addInfoOptions(CLI::App& info, Arguments& arguments) {
    info.add_flag("--json", arguments.json, "Print JSON.");
    addNumbers(info, "--gauge", "X1 Y1 X2 Y2",
               "Measure the discharge through a line, from the left bank to the right. Repeatable.",
               [&](const double* numbers) {
                   arguments.gauges.push_back({{numbers[0], numbers[1]}, {numbers[2], numbers[3]}});
               });
}

void addCommands(CLI::App& app, Arguments& arguments) {
    const auto add = [&](Command command, const std::string& name,
                         const std::string& help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, command] {
            arguments.command = command;
        });
    };
    const auto addOutput = [&](CLI::App& command, const std::string& label,
                               const std::string& help) {
        addWord(command, "-o,--output", label, help, [&](const std::string& path) {
            arguments.output = toPath(path);
        })->required();
    };
    const auto addNodeOption = [&](CLI::App& command, const NodeType& type,
                                   const std::string& help) {
        addWord(command, "--node", "ID", help, [&](const std::string& id) {
            arguments.sources.node = id;
            arguments.sources.nodeType = &type;
        });
    };
    CLI::App& import =
        add(Command::Import, "import",
            "Read GIS files into a new project, or into the one that is named with them.");
    addOutput(import, "PROJECT.thalweg", "The project to write.");
    addSourceOptions(import, arguments.sources);

    CLI::App& reimport =
        add(Command::Reimport, "reimport",
            "Read a project's GIS files again, or those named after it, keeping its hand edits.");
    addOutput(reimport, "PROJECT.thalweg", "The project to write, which may be the same one.");
    addNodeOption(reimport, riversNode(), "The rivers node to read again, if there are several.");
    addSourceOptions(reimport, arguments.sources);

    CLI::App& info = add(Command::Info, "info", "Describe a network, its problems and its nodes.");
    addNodeOption(info, exportNode(), "The export node whose water to describe.");
    addInfoOptions(info, arguments);
    addSourceOptions(info, arguments.sources);

    CLI::App& bake = add(Command::Bake, "bake", "Compute the flow and write maps.");
    addOutput(bake, "DIR", "The folder to write into.");
    addNodeOption(bake, exportNode(),
                  "Bake only this export node. Without it the first goes into DIR, and each other "
                  "into DIR/ID.");
    addBakeOptions(bake, arguments);
    addSourceOptions(bake, arguments.sources);

    CLI::App& merge = add(Command::Merge, "merge", "Check the shards of a bake, and join them.");
    const auto takeShards = [&](const Words& folders) {
        std::ranges::transform(folders, std::back_inserter(arguments.shardFolders), toPath);
    };
    merge
        .add_option_function<Words>("SHARD_DIR", takeShards,
                                    "The folder of each shard, in any order.")
        ->required();
    addOutput(merge, "DIR", "The folder to write into.");

    CLI::App& erode =
        add(Command::Erode, "erode", "Erode a DEM, or a project's terrain, with rain.");
    addOutput(erode, "FILE.tif", "The eroded ground.");
    addErodeOptions(erode, arguments);
    addSourceOptions(erode, arguments.sources);
    erode.get_option("SOURCE")->description("A DEM, or its tiles; or one .thalweg project.");

    CLI::App& sample = add(Command::Sample, "sample",
                           "Write a sample project and the GIS files that it came from.");
    sample.add_option("NAME", arguments.sample, "One of: " + joined(sampleNames()) + ".")
        ->required();
    addOutput(sample, "DIR", "The folder to write into.");

    add(Command::Nodes, "nodes", "List the node types and their parameters.");
}

} // namespace

std::variant<Arguments, int> parseArguments(int count, char** words) {
    Arguments arguments;
    CLI::App app("Thalweg turns river networks into flow maps that conserve water.", "thalweg");
    app.set_version_flag("--version", "thalweg " THALWEG_VERSION);
    app.require_subcommand(1);
    app.get_formatter()->column_width(38);
    addCommands(app, arguments);
    if (const auto status = parseCommandLine(app, count, words)) {
        return *status;
    }

    return arguments;
}

} // namespace thalweg
