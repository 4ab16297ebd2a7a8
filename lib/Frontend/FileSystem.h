// The files that Clang sees.
#pragma once

#include "hetcheck/Frontend/Inputs.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace hetcheck {

/// Holds the embedded headers to begin with.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> makeMemoryFiles();

/// `memory` over the disk, which is decoded by readText and lacks `hiddenFolders`. Each use of the
/// disk is added to `inputs`, if given.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeFileSystem(std::vector<std::string> hiddenFolders,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> memory, Inputs *inputs);

} // namespace hetcheck
