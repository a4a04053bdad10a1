export const id = 412;
export const ids = [412];
export const modules = {

/***/ 4412:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   pinnedModels: () => (/* binding */ pinnedModels)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2047);
/* harmony import */ var _system_package_files_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4347);
/* harmony import */ var _json_file_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6610);



const knownAnswersSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    prefix: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig()),
    query: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    answers: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ text: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), cosine: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig() })).min(1),
});
const pinSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    id: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    revision: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(),
    /** Path to SHA-256; null where none is published, and the known answers vouch for the file instead. */
    files: zod__WEBPACK_IMPORTED_MODULE_2__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().nullable()),
    maxTokens: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig().optional(),
    knownAnswers: knownAnswersSchema.optional(),
});
/** The models that `auto` tries, best first. */
function pinnedModels() {
    const manifest = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ version: zod__WEBPACK_IMPORTED_MODULE_2__/* .literal */ .euz(1), models: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(pinSchema) });
    return (0,_json_file_js__WEBPACK_IMPORTED_MODULE_1__/* .readJson */ .V)((0,_system_package_files_js__WEBPACK_IMPORTED_MODULE_0__/* .packageFile */ .nR)('models', 'encoders.json'), manifest).models;
}


/***/ })

};
