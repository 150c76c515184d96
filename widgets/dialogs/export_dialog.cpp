#include "dialogs/export_dialog.h"

#include "bake/export_frame.h"
#include "dialogs/picture_box.h"
#include "document/edits.h"
#include "facade/project.h"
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
#include <QPushButton>
#include <QScrollArea>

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
        text += QString(", in about %1 tiles of %2 × %2")
                    .arg(roughTileCount(scene, frame, side))
                    .arg(side + 2 * border);
    }
    return text + ".";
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
      choice_(lastExportOf(session)),
      folder_(new QLineEdit),
      form_(new ParameterForm),
      presetSummary_(plainLabel({}, "dim")),
      status_(plainLabel()),
      preview_(new PictureBox) {
    setWindowTitle("Export");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    reveal_ = buttons->addButton("Show folder", QDialogButtonBox::ActionRole);
    reveal_->setEnabled(false);
    export_ = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
    export_->setObjectName("export");
    export_->setDefault(true);
    status_->setObjectName("status");
    preview_->setMessage("A preview of what was written appears here.");

    auto* layout = new QGridLayout(this);
    layout->addWidget(makeSettings(view), 0, 0);
    layout->addWidget(preview_, 0, 1);
    layout->addWidget(status_, 1, 0, 1, 2);
    layout->addWidget(buttons, 2, 0, 1, 2);
    resizeWithinScreen(*this, {1100, 700});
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
    box->addItem("All export nodes, with the settings of the first below");
    for (const std::string& id : ids) {
        box->addItem("Only the node " + toQt(id), toQt(id));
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

QWidget* ExportDialog::makeSettings(const Box& view) {
    std::vector<Parameter> parameters = exportNode().parameters;
    Parameter& preset = *std::ranges::find(parameters, "preset", &Parameter::name);
    preset.choices = presets_.names();
    form_->setParameters(parameters);
    folder_->setObjectName("folder");
    QPushButton* browse = plainButton("Choose…");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, "Export to", folder_->text());
        folder_->setText(chosen.isEmpty() ? folder_->text() : chosen);
    });
    QPushButton* everything = plainButton("All");
    connect(everything, &QPushButton::clicked, this, [this] { set("extent", Numbers()); });
    QPushButton* inView = plainButton("In view");
    connect(inView, &QPushButton::clicked, this, [this, view] {
        set("extent", Numbers{std::floor(view.low.x), std::floor(view.low.y),
                              std::ceil(view.high.x), std::ceil(view.high.y)});
    });

    auto* settings = new QWidget;

    auto* layout = new QGridLayout(settings);
    layout->addWidget(plainLabel("Folder", "heading"), 0, 0, 1, 4);
    layout->addWidget(folder_, 1, 0, 1, 3);
    layout->addWidget(browse, 1, 3);
    layout->addWidget(plainLabel("Maps", "heading"), 2, 0, 1, 4);
    layout->addWidget(makeNodeChoice(), 3, 0, 1, 4);
    layout->addWidget(presetSummary_, 4, 0, 1, 4);
    layout->addWidget(form_, 5, 0, 1, 4);
    layout->setRowStretch(6, 1);
    form_->field("extent").layout()->addWidget(everything);
    form_->field("extent").layout()->addWidget(inView);
    QScrollArea* area = scrolling(settings);
    area->setFixedWidth(34 * fontMetrics().height());
    return area;
}

void ExportDialog::set(const std::string& name, const ParameterValue& value) {
    const bool isSuggested = folder_->text() == exportFolderOf(session_, document_, choice_);
    document_ = setParameter(document_, document_.nodeOfType(exportNode()).id, name, value);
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
        form_->setShown(parameter.name, preset.uses(parameter.name) && suitsLayout);
        form_->field(parameter.name).setValue(node.value(parameter.name));
    }
    QStringList notes{toQt(preset.summary)};
    std::ranges::transform(presets_.warnings(), std::back_inserter(notes),
                           [](const std::string& warning) { return toQt(warning); });
    presetSummary_->setText(notes.join('\n'));
    export_->setEnabled(true);
    job_.start([this, document = document_, evaluator = session_.evaluator(),
                presets = presets_](const std::stop_token& stop) {
        const Project project(document, evaluator);
        const auto scene = project.scene(stop);
        const Preset& chosen = presets.named(scene->settings.preset);
        const QString text = sizeOf(frameOf(*scene, *chosen.exporter), *scene, chosen) + ' ' +
                             toQt(project.estimate(stop).describe()) + '.';
        return [this, text] {
            status_->setText(text);
        };
    });
}

void ExportDialog::bakeNow() {
    finishTyping();
    job_.cancel();
    const std::filesystem::path folder = pathOf(folder_->text().trimmed());
    if (folder.is_relative()) {
        status_->setText("Give the whole path of a folder to export to.");
        return;
    }
    const Node& node = document_.nodeOfType(exportNode());
    session_.apply("Set the export to " + toQt(node.get<std::string>("preset")),
                   [this](const Document&) { return document_; });
    if (!choice_.empty()) {
        session_.select({.node = choice_});
    }
    if (const auto report = exportTo(folder, choice_, session_, this)) {
        status_->setText(*report);
        preview_->setPicture(QImage(pathText(folder / "preview.png")));
        reveal_->setEnabled(true);
    } else {
        status_->setText("The export did not finish. Each export in the folder is whole.");
    }
}

} // namespace thalweg
