#include "gis/gdal_sandbox.h"

#include "base/text.h"

#include <cpl_http.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>

namespace thalweg {
namespace {

/// These formats are files. GDAL's other drivers include web services and databases.
constexpr std::string_view fileDrivers =
    ",CSV,DXF,ESRI Shapefile,ESRIJSON,FlatGeobuf,GeoJSON,GeoJSONSeq,GML,GPKG,GPX,KML,LIBKML"
    ",MapInfo File,Memory,OpenFileGDB,OSM,SQLite,TopoJSON"
    ",AAIGrid,ACE2,AIG,BAG,BIGGIF,BLX,BMP,BT,BYN,COG,DTED,EHdr,ENVI,ERS,GenBin,GIF,GRASSASCIIGrid"
    ",GRIB,GS7BG,GSAG,GSBG,GTiff,GXF,HDF4,HDF4Image,HDF5,HDF5Image,HF2,HFA,ILWIS,ISCE,ISIS2,ISIS3"
    ",JDEM,JP2OpenJPEG,JPEG,KRO,LAN,LCP,Leveller,MBTiles,MEM,MRF,netCDF,NITF,NWT_GRD,PCIDSK"
    ",PCRaster,PDS,PDS4,PNG,PNM,RMF,ROI_PAC,RRASTER,RST,SAGA,SDTS,SGI,SIGDEM,SRTMHGT,Terragen,TGA"
    ",USGSDEM,VICAR,VRT,WEBP,XYZ,Zarr,ZMap,";

/// These read memory, or part of another path, which must itself be allowed.
constexpr std::array<std::string_view, 5> localFileSystems{"/vsimem/", "/vsizip/", "/vsigzip/",
                                                           "/vsitar/", "/vsisubfile/"};

CPLHTTPResult* refuseFetch(const char*, CSLConstList, GDALProgressFunc, void*,
                           CPLHTTPFetchWriteFunc, void*, void*) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("Thalweg does not use the network");
    return result;
}

/// Holds what GDAL no longer offers but may still point to, so that leak checkers find an owner.
void retire(const void* part) {
    static auto* retired = new std::vector<const void*>;
    retired->push_back(part);
}

void keepOnlyFileDrivers() {
    GDALDriverManager* manager = GetGDALDriverManager();
    for (int index = manager->GetDriverCount() - 1; index >= 0; --index) {
        GDALDriver* driver = manager->GetDriver(index);
        const std::string entry = ',' + std::string(driver->GetDescription()) + ',';
        if (fileDrivers.find(entry) == std::string_view::npos) {
            manager->DeregisterDriver(driver);
            retire(driver);
        }
    }
    // Opened by name, this driver reads any address in memory. Creating with it is safe.
    manager->GetDriverByName("MEM")->pfnOpen = nullptr;
}

/// GDAL gives a path to the first file system whose prefix it has, and tries shorter prefixes
/// first. So "/vsicurl" also shuts the spellings that GDAL does not list, such as "/vsicurl?".
void keepOnlyLocalFileSystems() {
    VSIFilesystemPluginCallbacksStruct* nothing = VSIAllocFilesystemPluginCallbacksStruct();
    nothing->open = [](void*, const char*, const char*) -> void* {
        CPLError(CE_Failure, CPLE_OpenFailed, "It names a source that is not on this computer");
        return nullptr;
    };
    nothing->stat = [](void*, const char*, VSIStatBufL*, int) {
        return -1;
    };
    const CPLStringList prefixes(VSIGetFileSystemsPrefixes());
    for (int index = 0; index < prefixes.size(); ++index) {
        const std::string prefix = prefixes[index];
        if (std::ranges::count(localFileSystems, prefix) == 0) {
            const std::string stem = prefix.substr(0, prefix.find_first_of("/?", 1));
            VSIInstallPluginHandler(CPLStrdup(stem.c_str()), nothing);
        }
    }
    VSIFreeFilesystemPluginCallbacksStruct(nothing);
}

bool isAbsoluteNetCdf(const GDALOpenInfo& request) {
    constexpr std::string_view variablePrefix = "netcdf:";
    std::string_view name = request.pszFilename;
    name.remove_prefix(lowered(name).starts_with(variablePrefix) ? variablePrefix.size() : 0);
    name.remove_prefix(name.starts_with('"') ? 1 : 0);
    return toPath(name).has_root_directory();
}

/// The netCDF library has a web client of its own, so it is given nothing but absolute paths.
void keepNetCdfLocal() {
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("netCDF");
    if (driver == nullptr) {
        return;
    }
    static const auto open = driver->pfnOpen;
    driver->pfnOpen = [](GDALOpenInfo* request) {
        return isAbsoluteNetCdf(*request) ? open(request) : nullptr;
    };
    // GDAL ignores that if the driver is a plugin, but skips any driver that disowns a file.
    driver->pfnIdentifyEx = [](GDALDriver* own, GDALOpenInfo* request) {
        return isAbsoluteNetCdf(*request) ? own->pfnIdentify(request) : FALSE;
    };
}

} // namespace

void confineGdal() {
    keepOnlyFileDrivers();
    keepOnlyLocalFileSystems();
    keepNetCdfLocal();
    CPLHTTPSetFetchCallback(refuseFetch, nullptr);
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
}

} // namespace thalweg
