#include "dialogs/import_form.h"

#include "base/error.h"
#include "dialogs/import_settings.h"
#include "import/schemas.h"
#include "mesh_files/mesh_file.h"
#include "panels/parameter_form.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

namespace thalweg {
namespace {

constexpr int mostListedRows = 6;

QWidget* headed(const QString& title, std::initializer_list<QWidget*> parts) {
    auto* section = new QWidget;
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    layout->addWidget(plainLabel(title, "heading"));
    for (QWidget* part : parts) {
        layout->addWidget(part);
    }
    return section;
}

ParameterForm* formFor(const std::vector<ImportSetting>& settings,
                       const std::vector<std::string>& leading = {}) {
    std::vector<Parameter> parameters(settings.size());
    std::ranges::transform(settings, parameters.begin(), &ImportSetting::parameter);
    auto* form = new ParameterForm;
    form->setParameters(parameters, leading);
    return form;
}

QString automatic(const std::string& picked) {
    return picked.empty() ? "none found" : toQt(picked) + " (picked)";
}

} // namespace

ImportForm::ImportForm(ImportPlan plan)
    : plan_(std::move(plan)),
      files_(new QTableWidget(0, 2)),
      layers_(new QListWidget),
      riverSettings_(formFor(riverSettings(), {"CRS", "direction", "region"})),
      terrainSettings_(formFor(terrainSettings(), {"size", "height_range"})),
      meshSettings_(formFor(meshSettings())),
      findRivers_(new QCheckBox("Find rivers in it")) {
    auto* columns = new QWidget;
    auto* rows = new QFormLayout(columns);
    rows->setContentsMargins({});
    addColumnRow(*rows, "Discharge", {&ImportOptions::discharge, &ImportSurvey::discharge},
                 unitNames(Quantity::Discharge));
    addColumnRow(*rows, "Width", {&ImportOptions::width, &ImportSurvey::width},
                 unitNames(Quantity::Width));
    addColumnRow(*rows, "Depth", {&ImportOptions::depth, &ImportSurvey::depth},
                 unitNames(Quantity::Depth));
    layers_->setObjectName("layers");
    riverPart_ = headed(
        "Layers", {layers_, headed("Columns", {columns}), headed("Reading", {riverSettings_})});
    terrainPart_ = headed("Terrain", {terrainSettings_, findRivers_});
    findRivers_->setObjectName("findRivers");
    connect(findRivers_, &QCheckBox::toggled, this, [this](bool isOn) {
        plan_.findsRivers = isOn;
        Q_EMIT planChanged();
    });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeFileList());
    layout->addWidget(riverPart_);
    layout->addWidget(terrainPart_);
    layout->addWidget(meshSettings_);
    layout->addStretch(1);
    connect(layers_, &QListWidget::itemChanged, this, &ImportForm::takeLayers);
    for (ParameterForm* form : {riverSettings_, terrainSettings_, meshSettings_}) {
        connect(form, &ParameterForm::edited, this, &ImportForm::takeSetting);
    }
    showFiles();
    showSurvey({});
}

QWidget* ImportForm::makeFileList() {
    files_->horizontalHeader()->hide();
    files_->verticalHeader()->hide();
    files_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    files_->setShowGrid(false);
    files_->setSelectionMode(QAbstractItemView::NoSelection);
    files_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    files_->setFocusPolicy(Qt::NoFocus);
    QPushButton* add = plainButton("Add files…");
    connect(add, &QPushButton::clicked, this, [this] {
        const auto files = plan_.files();
        const QString folder = files.empty() ? "" : pathText(files.front().first.parent_path());
        addFiles(pathsOf(QFileDialog::getOpenFileNames(this, "Add files", folder)));
    });
    return headed("Files", {files_, add});
}

void ImportForm::addColumnRow(QFormLayout& rows, const QString& name, ColumnRow row,
                              const std::vector<std::string>& units) {
    row.field = makeComboBox();
    row.field->setObjectName(name.toLower() + "_field");
    row.unit = makeComboBox();
    row.unit->setObjectName(name.toLower() + "_unit");
    row.unit->addItem("automatic", "");
    for (const std::string& unit : units) {
        row.unit->addItem(toQt(unit), toQt(unit));
    }
    const auto take = [this, row] {
        plan_.options.*row.option = {row.field->currentData().toString().toStdString(),
                                     row.unit->currentData().toString().toStdString()};
        Q_EMIT planChanged();
    };
    auto* pair = new QHBoxLayout;
    for (QComboBox* box : {row.field, row.unit}) {
        connect(box, &QComboBox::activated, this, take);
        pair->addWidget(box, box == row.field ? 4 : 3);
    }
    rows.addRow(name, pair);
    columns_.push_back(row);
}

void ImportForm::addFiles(const Paths& files) {
    if (!files.empty()) {
        plan_.addGuessing(files);
        takeFiles();
    }
}

void ImportForm::setRegion(const std::optional<Box>& region) {
    plan_.options.clip = region;
    showSettings();
    Q_EMIT planChanged();
}

void ImportForm::takeFiles() {
    plan_.options.layers.clear();
    showFiles();
    Q_EMIT planChanged();
}

void ImportForm::showFiles() {
    const QStringList uses{"Rivers", "Terrain", "Picture", "Remove"};
    files_->setRowCount(0);
    for (const auto& [file, use] : plan_.files()) {
        const int row = files_->rowCount();
        files_->insertRow(row);
        files_->setItem(row, 0, new QTableWidgetItem(pathText(file.filename())));
        files_->item(row, 0)->setToolTip(plainTip(pathText(file)));
        QComboBox* choice = makeComboBox();
        choice->addItems(uses);
        choice->setCurrentIndex(static_cast<int>(use));
        files_->setCellWidget(row, 1, choice);
        connect(choice, &QComboBox::activated, this, [this, uses, path = file](int index) {
            plan_.remove(path);
            if (uses[index] != "Remove") {
                plan_.add(path, static_cast<FileUse>(index));
            }
            takeFiles();
        });
    }
    files_->setFixedHeight(4 + files_->verticalHeader()->defaultSectionSize() *
                                   std::clamp(files_->rowCount(), 1, mostListedRows));
    riverPart_->setVisible(!plan_.options.files.empty());
    terrainPart_->setVisible(!plan_.options.dem.files.empty());
    findRivers_->setVisible(plan_.options.files.empty());
    meshSettings_->setVisible(plan_.options.dem.isMesh() ||
                              std::ranges::any_of(plan_.options.files, isMeshFile));
}

void ImportForm::takeLayers() {
    plan_.options.layers.clear();
    for (int row = 0; row < layers_->count(); ++row) {
        if (layers_->item(row)->checkState() == Qt::Checked) {
            plan_.options.layers.push_back(layers_->item(row)->text().toStdString());
        }
    }
    Q_EMIT planChanged();
}

void ImportForm::takeSetting(const std::string& name, const ParameterValue& value) {
    try {
        for (const auto* settings : {&riverSettings(), &terrainSettings(), &meshSettings()}) {
            for (const ImportSetting& setting : *settings) {
                if (setting.parameter.name == name) {
                    setting.set(plan_.options, value);
                }
            }
        }
    } catch (const Error& error) {
        riverSettings_->showFault(inFormTerms(error.what()));
        return;
    }
    showSettings();
    Q_EMIT planChanged();
}

void ImportForm::showSettings() {
    for (const auto& [settings, form] : {std::pair(&riverSettings(), riverSettings_),
                                         std::pair(&terrainSettings(), terrainSettings_),
                                         std::pair(&meshSettings(), meshSettings_)}) {
        for (const ImportSetting& setting : *settings) {
            form->field(setting.parameter.name).setValue(setting.get(plan_.options));
        }
    }
    if (!plan_.options.crs) {
        riverSettings_->field("CRS").setBlank(crsName_);
    }
}

void ImportForm::showSurvey(const ImportSurvey& survey) {
    const QSignalBlocker blocker(layers_);
    layers_->clear();
    for (const ImportSurvey::Layer& layer : survey.layers) {
        auto* item = new QListWidgetItem(toQt(layer.name), layers_);
        item->setCheckState(layer.isChosen ? Qt::Checked : Qt::Unchecked);
    }
    layers_->setFixedHeight(4 + std::max(layers_->sizeHintForRow(0), 20) *
                                    std::clamp(layers_->count(), 1, mostListedRows));
    for (const ColumnRow& row : columns_) {
        const ColumnOption& wanted = plan_.options.*row.option;
        const ColumnOption& picked = survey.*row.picked;
        row.field->clear();
        row.field->addItem(wanted.field.empty() ? automatic(picked.field) : "automatic", "");
        row.field->addItem("estimate it", toQt(noColumn));
        for (const std::string& column : survey.columns) {
            row.field->addItem(toQt(column), toQt(column));
        }
        row.field->setCurrentIndex(
            row.field->findData(toQt(wanted.field), Qt::UserRole, Qt::MatchFixedString));
        const bool isPicked = wanted.unit.empty() && !picked.unit.empty();
        row.unit->setItemText(0, isPicked ? automatic(picked.unit) : "automatic");
        row.unit->setCurrentIndex(row.unit->findData(toQt(wanted.unit)));
    }
    crsName_ = toQt(survey.crsName);
    showSettings();
}

} // namespace thalweg
