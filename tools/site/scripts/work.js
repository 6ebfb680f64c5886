// The script of every page: exercises, kept answers, progress and the download.
import { keepAnswer } from "./answers.js";
import { offerDownload } from "./download.js";
import { setUpExercise } from "./exercise.js";
import { noteVisit, offerToContinue, showProgress } from "./progress.js";

document.querySelectorAll("[data-exercise]").forEach(setUpExercise);
document.querySelectorAll("[data-keep]").forEach(keepAnswer);
document.querySelectorAll("a[data-notebook]").forEach(offerDownload);
document.querySelectorAll(".sidebar-tree a, .toctree-wrapper a").forEach(showProgress);
document.querySelectorAll("a[data-continue]").forEach(offerToContinue);
noteVisit();
