#include "dialogs/export_dialog.h"

#include "bake/export_frame.h"
#include "dialogs/map_view.h"
#include "dialogs/picture_box.h"
#include "document/edits.h"
#include "facade/project.h"
#include "geometry/polygon.h"
#include "mesh_files/mesh_file.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "panels/parameter_form.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QTabWidget>

namespace thalweg {
namespace {

QString sizeOf(const ExportFrame& frame, const Scene& scene, const Preset& preset) {
    const Window window = frame.grid.window(frame.extent);
    const Point metres = window.bounds().size();
    QString text = QString("%1 × %2, as %3 × %4 pixels of %5 m")
                       .arg(measured(metres.x), measured(metres.y, "m"))
                       .arg(window.columns)
                       .arg(window.rows)
                       .arg(window.pixelSize);
    if (!frame.isSingle && preset.uses("tile_size")) {
        const auto side = static_cast<int>(std::get<double>(scene.settings.all.at("tile_size")));
        const auto border = static_cast<int>(std::get<double>(scene.settings.all.at("border")));
        text += QString(", in tiles of %2 × %2 (about %1)")
                    .arg(roughTileCount(scene, frame, side))
                    .arg(side + 2 * border);
    }
    return text + ".";
}

/// A river whose outline came from a mesh is most likely to be baked into that mesh's UVs.
Document withOutlineAsMesh(Document document, const std::string& id) {
    const Document before = document;
    for (const Node& node : before.nodes) {
        const Paths files = node.type == &riversNode() ? node.get<Paths>("files") : Paths();
        if (files.size() == 1 && isMeshFile(files.front()) &&
            document.node(id).get<Paths>("mesh").empty()) {
            document = setParameter(std::move(document), id, "mesh", files);
            if (const auto& options = dataOf<RiverData>(&node).record().options;
                options.contains("mesh_axes")) {
                document =
                    setParameter(std::move(document), id, "mesh_axes", options.at("mesh_axes"));
            }
        }
    }
    return document;
}

bool bakesIntoUvs(const Document& document) {
    return document.nodeOfType(exportNode()).get<std::string>("preset") == "uv";
}

} // namespace

ExportDialog::ExportDialog(Session& session, const Box& view, QWidget* parent)
    : QDialog(parent),
      session_(session),
      document_(session.document()),
      job_([this](const QString& reason) {
          status_->setText(reason);
          export_->setEnabled(false);
      }),
      mapJob_([this](const QString& reason) { map_->setMessage(reason); }),
      choice_(lastExportOf(session)),
      presetList_(new QListWidget),
      folder_(new QLineEdit),
      form_(new ParameterForm),
      presetSummary_(plainLabel({}, "dim")),
      status_(plainLabel()),
      pictures_(new QTabWidget),
      map_(new MapView),
      preview_(new PictureBox) {
    setWindowTitle("Export");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    reveal_ = buttons->addButton("Show folder", QDialogButtonBox::ActionRole);
    reveal_->setEnabled(false);
    export_ = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
    export_->setObjectName("export");
    export_->setDefault(true);
    status_->setObjectName("status");

    auto* layout = new QGridLayout(this);
    layout->addWidget(makeSettings(), 0, 0);
    layout->addWidget(makePictures(view), 0, 1);
    layout->addWidget(status_, 1, 0, 1, 2);
    layout->addWidget(buttons, 2, 0, 1, 2);
    resizeWithinScreen(*this, {1100, 740});
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::bakeNow);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(reveal_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder_->text())); });
    connect(form_, &ParameterForm::edited, this, &ExportDialog::set);
    choose(choice_);
}

QWidget* ExportDialog::makeNodeChoice() {
    const std::vector<std::string> ids = exportIdsOf(document_);
    auto* box = new QComboBox;
    box->setObjectName("exportNode");
    box->addItem("Export every region, and change them all");
    for (const std::string& id : ids) {
        box->addItem("Export only “" + toQt(document_.node(id).title()) + "”", toQt(id));
    }
    box->setCurrentIndex(std::max(0, box->findData(toQt(choice_))));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, box] { choose(box->currentData().toString().toStdString()); });
    if (ids.size() == 1) {
        box->hide();
    }
    return box;
}

void ExportDialog::choose(const ExportChoice& choice) {
    choice_ = choice;
    document_ = withFocus(document_, choice.empty() ? exportIdsOf(document_).front() : choice);
    folder_->setText(exportFolderOf(session_, document_, choice_));
    refresh();
}

QWidget* ExportDialog::makePresetList() {
    const std::vector<std::string> usualOrder{"godot",   "unity", "unreal",
                                              "threejs", "uv",    "flowmap"};
    std::vector<std::string> names = presets_.names();
    std::ranges::stable_sort(
        names, {}, [&](const std::string& name) { return std::ranges::find(usualOrder, name); });
    for (const std::string& name : names) {
        (new QListWidgetItem(toQt(presets_.named(name).title), presetList_))
            ->setData(Qt::UserRole, toQt(name));
    }
    presetList_->setObjectName("preset");
    presetList_->setFixedHeight(4 + presetList_->sizeHintForRow(0) * presetList_->count());
    connect(presetList_, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) {
                if (item != nullptr) {
                    set("preset", item->data(Qt::UserRole).toString().toStdString());
                }
            });
    return presetList_;
}

QWidget* ExportDialog::makeSettings() {
    form_->setParameters(exportNode().parameters, {"preset", "mesh", "pixel_size"});
    folder_->setObjectName("folder");
    QPushButton* browse = plainButton("Choose…");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, "Export to", folder_->text());
        folder_->setText(chosen.isEmpty() ? folder_->text() : chosen);
    });
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(folder_, 1);
    folderRow->addWidget(browse);

    auto* settings = new QWidget;
    auto* layout = new QVBoxLayout(settings);
    layout->addWidget(makeNodeChoice());
    layout->addWidget(plainLabel("Export for", "heading"));
    layout->addWidget(makePresetList());
    layout->addWidget(presetSummary_);
    layout->addWidget(plainLabel("Into the folder", "heading"));
    layout->addLayout(folderRow);
    layout->addWidget(form_);
    layout->addStretch(1);
    QScrollArea* area = scrolling(settings);
    area->setFixedWidth(28 * fontMetrics().height());
    return area;
}

QWidget* ExportDialog::makePictures(const Box& view) {
    QPushButton* everything = plainButton("All the water");
    connect(everything, &QPushButton::clicked, this, [this] { set("extent", Numbers()); });
    QPushButton* inView = plainButton("The editor's view");
    connect(inView, &QPushButton::clicked, this, [this, view] { setExtent(view); });
    connect(map_, &MapView::boxDragged, this, &ExportDialog::setExtent);
    auto* page = new QWidget;
    auto* layout = new QGridLayout(page);
    layout->addWidget(
        plainLabel("Drag a box to export only that. The wheel zooms, and a right drag pans.",
                   "dim"),
        0, 0);
    layout->addWidget(everything, 0, 1);
    layout->addWidget(inView, 0, 2);
    layout->addWidget(map_, 1, 0, 1, 3);
    layout->setColumnStretch(0, 1);
    pictures_->addTab(page, "What to export");
    pictures_->setTabEnabled(pictures_->addTab(preview_, "What was written"), false);
    mapJob_.start([this, document = document_](const std::stop_token&) {
        return [this, content = std::make_shared<const MapContent>(mapContentOf(document))] {
            map_->setContent(content);
        };
    });
    return pictures_;
}

void ExportDialog::setExtent(const Box& box) {
    set("extent", Numbers{std::floor(box.low.x), std::floor(box.low.y), std::ceil(box.high.x),
                          std::ceil(box.high.y)});
}

void ExportDialog::set(const std::string& name, const ParameterValue& value) {
    const bool isSuggested = folder_->text() == exportFolderOf(session_, document_, choice_);
    const bool isForAll = choice_.empty() && name != "extent";
    for (const std::string& id :
         isForAll ? exportIdsOf(document_) : std::vector{document_.nodeOfType(exportNode()).id}) {
        document_ = setParameter(document_, id, name, value);
        if (value == ParameterValue("uv") && name == "preset") {
            document_ = withOutlineAsMesh(document_, id);
        }
    }
    if (isSuggested) {
        folder_->setText(exportFolderOf(session_, document_, choice_));
    }
    refresh();
}

void ExportDialog::refresh() {
    const Node& node = document_.nodeOfType(exportNode());
    const std::vector<std::string> names = presets_.names();
    const auto& name = node.get<std::string>("preset");
    const Preset preset = std::ranges::count(names, name) > 0 ? presets_.named(name) : Preset();
    const bool isSingle = node.get<std::string>("layout") == "single" || !preset.uses("layout");
    for (const Parameter& parameter : exportNode().parameters) {
        const bool isForTiles = parameter.name == "tile_size" || parameter.name == "border";
        const bool suitsLayout = isSingle ? !isForTiles : parameter.name != "texture_size";
        form_->setShown(parameter.name,
                        preset.uses(parameter.name) && suitsLayout && parameter.name != "preset");
        form_->field(parameter.name).setValue(node.value(parameter.name));
    }
    const QSignalBlocker quiet(presetList_);
    for (int row = 0; row < presetList_->count(); ++row) {
        if (presetList_->item(row)->data(Qt::UserRole) == toQt(name)) {
            presetList_->setCurrentRow(row);
        }
    }
    const auto& extent = node.get<Numbers>("extent");
    map_->setRegion(extent.empty() ? Ring()
                                   : ringOf({{extent[0], extent[1]}, {extent[2], extent[3]}}));
    QStringList notes{toQt(preset.summary)};
    std::ranges::transform(presets_.warnings(), std::back_inserter(notes),
                           [](const std::string& warning) { return toQt(warning); });
    if (bakesIntoUvs(document_) && node.get<Paths>("mesh").empty()) {
        notes << "No mesh is chosen below, so Thalweg will make its own, with its own UVs.";
    }
    presetSummary_->setText(notes.join('\n'));
    estimate();
}

void ExportDialog::estimate() {
    export_->setEnabled(true);
    job_.start([this, document = document_, evaluator = session_.evaluator(),
                presets = presets_](const std::stop_token& stop) {
        const Project project(document, evaluator);
        const auto scene = project.scene(stop);
        const Preset& chosen = presets.named(scene->settings.preset);
        const QString text = sizeOf(frameOf(*scene, *chosen.exporter), *scene, chosen) + ' ' +
                             toQt(project.estimate(stop).describe()) + '.';
        return [this, text] {
            const bool isOfSeveral = choice_.empty() && exportIdsOf(document_).size() > 1;
            status_->setText(isOfSeveral ? "The first region: " + text : text);
        };
    });
}

bool ExportDialog::keepSettings() {
    // An export may have added runs to the session's document since this one was copied.
    return session_.apply("Change the export's settings", [this](Document document) {
        for (const std::string& id : exportIdsOf(document_)) {
            for (const Parameter& parameter : exportNode().parameters) {
                if (const ParameterValue& value = document_.node(id).value(parameter.name);
                    value != document.node(id).value(parameter.name)) {
                    document = setParameter(std::move(document), id, parameter.name, value);
                }
            }
        }
        return document;
    });
}

void ExportDialog::done(int result) {
    finishTyping();
    if (const QString folder = folder_->text().trimmed();
        keepSettings() && folder != exportFolderOf(session_, document_, choice_) &&
        QDir::isAbsolutePath(folder)) {
        rememberExportFolder(session_, choice_, folder);
    }
    QDialog::done(result);
}

void ExportDialog::bakeNow() {
    finishTyping();
    job_.cancel();
    const std::filesystem::path folder = pathOf(folder_->text().trimmed());
    if (!folder.has_root_directory()) {
        status_->setText("Give the whole path of a folder to export to.");
        return;
    }
    if (!keepSettings()) {
        status_->setText("Nothing was exported. The Export layer is locked, so its settings cannot "
                         "be changed. Unlock it in the Outliner.");
        return;
    }
    if (!choice_.empty()) {
        session_.select({.node = choice_});
    }
    if (const auto report = exportTo(folder, choice_, session_, this)) {
        status_->setText(*report);
        const QImage flowMap =
            bakesIntoUvs(document_) ? QImage(pathText(folder / "flow.png")) : QImage();
        preview_->setPicture(flowMap.isNull() ? QImage(pathText(folder / "preview.png")) : flowMap);
        pictures_->setTabEnabled(1, true);
        pictures_->setCurrentIndex(1);
        reveal_->setEnabled(true);
    } else {
        status_->setText("The export did not finish. Each export in the folder is whole.");
    }
}

} // namespace thalweg
