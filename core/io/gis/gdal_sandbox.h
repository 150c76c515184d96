#pragma once

namespace thalweg {

/// Leaves GDAL only the drivers and the file systems that read this computer's own files. A local
/// file, such as a VRT, can name any other source, so all that is not listed is shut.
void confineGdal();

} // namespace thalweg
