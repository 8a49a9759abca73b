import json
import os

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, load
from conan.tools.layout import basic_layout

required_conan_version = ">=2.1"


class GridalgConan(ConanFile):
    name = "gridalg"
    description = "Exact, fast algorithms on 2D grids"
    license = "MIT"
    topics = ("header-only", "grid", "prefix-sum", "load-balancing", "tiling")
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    exports_sources = "include/*", "LICENSE"
    no_copy_source = True
    implements = ["auto_header_only"]

    def set_version(self):
        manifest = os.path.join(self.recipe_folder, "packaging", "vcpkg", "gridalg", "vcpkg.json")
        self.version = json.loads(load(self, manifest))["version"]

    def layout(self):
        basic_layout(self)

    def validate(self):
        check_min_cppstd(self, 20)

    def package(self):
        copy(self, "include/*.hpp", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # As the library's own CMake package, which also serves those who ask for an earlier 0.x.
        self.cpp_info.set_property("cmake_config_version_compat", "SameMajorVersion")
        if self.settings.os in ("Linux", "FreeBSD"):
            self.cpp_info.system_libs = ["pthread"]
