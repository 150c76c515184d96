#include "dialogs/mesh_dialog.h"

#include "base/reason.h"
#include "dialogs/import_plan.h"
#include "dialogs/map_preview.h"
#include "dialogs/picture_box.h"
#include "mesh_files/mesh_file.h"
#include "meshes/from_above.h"
#include "panels/parameter_field.h"
#include "panels/parameter_form.h"
#include "project/mesh_edits.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace thalweg {
namespace {

const std::string asScene = "A scene of obstacles";
const std::string asAssets = "Assets to place or scatter";
const std::string asBoulders = "The channel's boulders";
const std::string asTerrain = "The terrain";
const std::string asOutline = "A river's outline";
const std::string ownUnit = "the usual one for those axes";

std::vector<Parameter> meshChoices() {
    std::vector<std::string> units{ownUnit};
    std::ranges::copy(meshUnits(), std::back_inserter(units));
    return {{.name = "use_as",
             .defaultValue = asScene,
             .help = "A scene, a terrain or an outline keeps its position, measured from the "
                     "project's origin. With assets and boulders, each file becomes one object.",
             .choices = {asScene, asAssets, asBoulders, asTerrain, asOutline}},
            {.name = "axes",
             .defaultValue = MeshFrame().axes,
             .help = "This says which way the file's axes point. Choose the program that exported "
                     "it to use that program's defaults for this format.",
             .choices = meshAxesPresets()},
            {.name = "unit",
             .defaultValue = ownUnit,
             .help = "Lengths in the file are read in this unit. By default it is the unit that "
                     "goes with the choice of axes.",
             .choices = units}};
}

/// A file whose things all lie round its own origin is an asset, and one that is only a sheet is
/// ground.
std::string likeliestUseOf(const std::filesystem::path& file, const std::vector<PlacedMesh>& meshes,
                           Point origin) {
    if (std::ranges::all_of(meshes, isSheet)) {
        return guessUse(file) == FileUse::Rivers ? asOutline : asTerrain;
    }
    const auto holdsOrigin = [&](const PlacedMesh& mesh) {
        return mesh.bounds().plan.contains(origin);
    };
    return std::ranges::all_of(meshes, holdsOrigin) ? asAssets : asScene;
}

Document withMeshesAs(const std::string& use, const Paths& files, const std::string& axes,
                      const Document& project) {
    if (use != asTerrain && use != asOutline) {
        return withMeshes(project, files,
                          use == asScene    ? "scene"
                          : use == asAssets ? "assets"
                                            : "boulders",
                          axes);
    }
    ImportPlan plan{.options = {.meshFrame = meshFrameOf(project, axes)}, .addsRivers = true};
    (use == asTerrain ? plan.options.dem.files : plan.options.files) = files;
    ImportSurvey unused;
    return use == asTerrain ? withBackdrops(project, plan) : carryOut(plan, project, unused);
}

QString reportOnMeshes(const std::vector<PlacedMesh>& meshes) {
    MeshBounds all;
    std::size_t triangles = 0;
    for (const PlacedMesh& mesh : meshes) {
        const MeshBounds own = mesh.bounds();
        all.plan.add(own.plan);
        all.bottom = std::min(all.bottom, own.bottom);
        all.top = std::max(all.top, own.top);
        triangles += mesh.asset->triangles.size();
    }
    return QString("%1 from west to east, %2 from south to north, and %3 high.\nObjects: %4. "
                   "Triangles: %5.")
        .arg(measured(all.size().x, "m"), measured(all.size().y, "m"), measured(all.size().z, "m"))
        .arg(meshes.size())
        .arg(triangles);
}

} // namespace

struct MeshDialog::Outcome {
    std::string use;
    std::optional<Document> document;
    QImage above;
    QImage front;
    QString report;
};

MeshDialog::MeshDialog(Paths files, Document project, QWidget* parent)
    : QDialog(parent),
      files_(std::move(files)),
      project_(std::move(project)),
      choices_{{"use_as", ""}, {"axes", MeshFrame().axes}, {"unit", ownUnit}},
      job_([this](const QString& reason) { report_->setText(reason); }),
      form_(new ParameterForm),
      above_(new PictureBox),
      front_(new PictureBox),
      report_(plainLabel()) {
    setWindowTitle("Add meshes");
    form_->setParameters(meshChoices());
    report_->setObjectName("report");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton("Add", QDialogButtonBox::AcceptRole);
    accept_->setObjectName("add");
    auto* layout = new QGridLayout(this);
    layout->addWidget(form_, 0, 0, 1, 2);
    layout->addWidget(plainLabel("From above, with north up", "heading"), 1, 0);
    layout->addWidget(plainLabel("From the south", "heading"), 1, 1);
    layout->addWidget(above_, 2, 0);
    layout->addWidget(front_, 2, 1);
    layout->addWidget(report_, 3, 0, 1, 2);
    layout->addWidget(buttons, 4, 0, 1, 2);
    layout->setRowStretch(2, 1);
    resizeWithinScreen(*this, {1040, 720});
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(form_, &ParameterForm::edited, this,
            [this](const std::string& name, const ParameterValue& value) {
                choices_.at(name) = std::get<std::string>(value);
                start();
            });
    start();
}

void MeshDialog::start() {
    accept_->setEnabled(false);
    report_->setText("Reading…");
    const std::string axes =
        choices_["axes"] + (choices_["unit"] == ownUnit ? "" : "," + choices_["unit"]);
    job_.start([this, axes, use = choices_["use_as"], files = files_,
                project = project_](const std::stop_token&) {
        constexpr QSize size{640, 560};
        const MeshFrame frame = meshFrameOf(project, axes);
        Outcome outcome{use};
        try {
            std::vector<PlacedMesh> meshes;
            for (const std::filesystem::path& file : files) {
                std::ranges::move(readMeshScene(file, frame), std::back_inserter(meshes));
            }
            outcome.use = use.empty() ? likeliestUseOf(files.front(), meshes, frame.origin) : use;
            const bool isAsset = outcome.use == asAssets || outcome.use == asBoulders;
            outcome.above =
                isAsset ? sketchMeshes(meshes, size, true) : sketchMap(project, size, meshes);
            outcome.front = sketchMeshes(meshes, size, false);
            outcome.report = reportOnMeshes(meshes);
            outcome.document = withMeshesAs(outcome.use, files, axes, project);
        } catch (const std::exception& error) {
            outcome.report = toQt(reasonOf(error));
        }
        return [this, outcome] {
            showOutcome(outcome);
        };
    });
}

void MeshDialog::showOutcome(const Outcome& outcome) {
    choices_["use_as"] = outcome.use;
    form_->field("use_as").setValue(outcome.use.empty() ? asScene : outcome.use);
    document_ = outcome.document.value_or(project_);
    above_->setPicture(outcome.above);
    front_->setPicture(outcome.front);
    report_->setText(outcome.report);
    accept_->setEnabled(outcome.document.has_value());
}

} // namespace thalweg
