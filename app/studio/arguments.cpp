#include "arguments.h"

#include "base/angles.h"
#include "base/error.h"
#include "base/text.h"
#include "sources/source_options.h"

#include <QRegularExpression>

namespace thalweg {
namespace {

constexpr int smallestShotPixels = 16;

const std::map<std::string, Shading> shadings{{"natural", Shading::Natural},
                                              {"speed", Shading::Speed},
                                              {"depth", Shading::Depth},
                                              {"distance", Shading::Distance},
                                              {"froude", Shading::Froude}};

const std::map<std::string, Surface> surfaces{
    {"flowmap", Surface::FlowMap}, {"sprites", Surface::Sprites}, {"patches", Surface::Patches}};

const std::map<std::string, bool Display::*> overlays{
    {"streamlines", &Display::showsStreamlines}, {"arrows", &Display::showsArrows},
    {"floats", &Display::showsFloats},           {"discharges", &Display::showsDischarges},
    {"contours", &Display::showsContours},       {"scale", &Display::showsScaleBar}};

QSize parseSize(const std::string& text) {
    const auto match =
        QRegularExpression(R"(^(\d+)[xX](\d+)$)").match(QString::fromStdString(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::min(size.width(), size.height()) < smallestShotPixels ||
        std::max(size.width(), size.height()) > largestShotPixels) {
        throw UsageError("--size takes WIDTHxHEIGHT, each from {} to {} pixels, and not \"{}\".",
                         smallestShotPixels, largestShotPixels, text);
    }
    return size;
}

Box parseExtent(const double* numbers) {
    const Box extent{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    if (!isFinite(extent.size()) || extent.size().x <= 0 || extent.size().y <= 0) {
        throw UsageError("The extent has no area. Give XMIN YMIN XMAX YMAX, in that order.");
    }
    return extent;
}

void addCameraOptions(CLI::App& group, Shot& shot) {
    addWord(group, "--view", "top|orbit|walk",
            "orbit if not given. walk looks from 1.7 m over --at.",
            [&](const std::string& view) {
                shot.mode = view == "top" ? ViewMode::Top : ViewMode::Orbit;
            })
        ->check(CLI::IsMember({"top", "orbit", "walk"}));
    addNumbers(group, "--at", "X Y", "Where to stand for a walk, in the project's CRS.",
               [&](const double* numbers) { shot.standpoint = {numbers[0], numbers[1]}; })
        ->check(CLI::Range(-1e8, 1e8));
    addWord(group, "--size", "WxH", "In pixels; 1600x900 if not given.",
            [&](const std::string& size) { shot.size = parseSize(size); });
    addNumbers(group, "--extent", "XMIN YMIN XMAX YMAX",
               "What to look at, in the project's CRS; all the rivers if not given.",
               [&](const double* numbers) { shot.extent = parseExtent(numbers); });
    addNumbers(group, "--heading", "DEGREES",
               "Of an orbit or a walk, from north; up the valley if not given.",
               [&](const double* degrees) { shot.heading = *degrees * radiansPerDegree; })
        ->check(CLI::Range(-360.0, 360.0));
    addNumbers(group, "--pitch", "DEGREES", "Of an orbit or a walk, below the horizon.",
               [&](const double* degrees) { shot.pitch = *degrees * radiansPerDegree; })
        ->check(CLI::Range(-60.0, 89.0));
    addWord(group, "--bookmark", "NAME", "The view that the project has saved under that name.",
            [&](const std::string& name) { shot.bookmark = name; })
        ->excludes("--view", "--at", "--extent", "--heading", "--pitch");
}

void addDisplayOptions(CLI::App& group, Shot& shot) {
    addNumbers(group, "--time", "S", "Seconds for which the water has been moving.",
               [&](const double* seconds) { shot.seconds = *seconds; })
        ->check(CLI::Range(0.0, 1e6));
    addWord(group, "--surface", "NAME", "What carries the ripples: flowmap, sprites or patches.",
            [&](const std::string& name) { shot.display.surface = surfaces.at(name); })
        ->check(CLI::IsMember(surfaces));
    addWord(group, "--material", "editor|engine", "engine draws only what an export holds.",
            [&](const std::string& name) { shot.display.showsExportOnly = name == "engine"; })
        ->check(CLI::IsMember({"editor", "engine"}));
    addWord(group, "--shading", "NAME", "natural, speed, depth, distance or froude.",
            [&](const std::string& name) { shot.display.shading = shadings.at(name); })
        ->check(CLI::IsMember(shadings));
    addWord(group, "--overlay", "NAME",
            "streamlines, arrows, floats, discharges, contours or scale. Repeatable.",
            [&](const std::string& name) { shot.display.*overlays.at(name) = true; })
        ->check(CLI::IsMember(overlays));
}

} // namespace

std::variant<StudioArguments, int> parseStudioArguments(int count, char** words) {
    StudioArguments arguments;
    arguments.shot.display.showsScaleBar = false;
    CLI::App app("Edit river networks while they flow.", "thalweg-studio");
    app.set_version_flag("--version", "thalweg-studio " THALWEG_VERSION);
    app.get_formatter()->column_width(38);
    CLI::Option* render =
        addWord(app, "--render", "FILE.png", "Write a picture, and open no window.",
                [&](const std::string& path) {
                    arguments.picture = toPath(path);
                    if (lowered(toText(arguments.picture.extension())) != ".png") {
                        throw UsageError("--render writes a PNG, and \"{}\" does not end in .png.",
                                         printable(path));
                    }
                });
    addCameraOptions(app, arguments.shot);
    addDisplayOptions(app, arguments.shot);
    for (CLI::Option* option : app.get_options()) {
        if (option != render && option != app.get_help_ptr() && option != app.get_version_ptr()) {
            option->needs(render);
        }
    }
    addSourceOptions(app, arguments.sources);
    if (const auto status = parseCommandLine(app, count, words)) {
        return *status;
    }
    if (std::ranges::count(app.get_option("--view")->results(), "walk") !=
        (arguments.shot.standpoint ? 1 : 0)) {
        throw UsageError("--view walk and --at X Y go together. Give both.");
    }
    if (!arguments.shot.standpoint && arguments.shot.pitch.value_or(1) < 5 * radiansPerDegree) {
        throw UsageError("An orbit's --pitch is 5 to 89 degrees. Only a walk can look higher.");
    }
    return arguments;
}

} // namespace thalweg
