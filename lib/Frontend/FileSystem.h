// The files that Clang sees.
#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <map>

namespace hetcheck {

/// The disk, decoded by readText and without `hiddenFolders`, under the embedded headers and
/// `memoryFiles` (path to text).
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeFileSystem(std::vector<std::string> hiddenFolders,
               const std::map<std::string, std::string> &memoryFiles);

} // namespace hetcheck
