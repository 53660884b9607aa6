/**
 * Copyhead's collector: adds the games that players send to a Google Sheet.
 *
 * 1. In your sheet, choose Extensions > Apps Script, and replace what is there with this file.
 * 2. Put the sheet's link between the quotes below.
 * 3. Choose Deploy > New deployment > Web app. Execute as: Me. Who has access: Anyone.
 * 4. Give players the web app's link, which ends in /exec.
 *
 * Whoever has that link can add games. They cannot read, change or delete anything.
 */
const SHEET_LINK = '';

const TAB = 'Games';
const FORMAT = 1;
const MOST_GAMES = 100000; // In the sheet, so that spam cannot grow it without end.
const MOST_GAMES_AT_ONCE = 50;
const LONGEST_REQUEST = 2000000;
const LOCK_MILLISECONDS = 20000;

const text = (pattern) => (cell) => typeof cell === 'string' && pattern.test(cell);
const upTo = (most) => (cell) => Number.isInteger(cell) && cell >= 0 && cell <= most;
const CHECKS = {
  game_id: text(/^[A-Za-z][\w-]{0,63}$/),
  // A formula would be harmless here, but not in a download that someone opens in Excel.
  player: text(/^(?![=+\-@\s])[^\x00-\x1f]{0,100}$/),
  player_id: text(/^\w{0,40}$/),
  played_at: text(/^\d[\d:.+TZ-]{9,39}$/),
  board: text(/^\d\d?x\d\d?(:[0-9a-f]{2,1024})?$/),
  score: upTo(4096),
  steps: upTo(50000),
  ending: text(/^(wall|self|win|unfinished)$/),
  record: (cell) => text(/^v1\.[0-9a-f]{12}\.[0-9xURDL]+$/)(cell) && cell.length <= 50000,
};
const COLUMNS = Object.keys(CHECKS);
const PLAY_COLUMNS = ['play_mode', 'play_speed']; // Filled only in a tab that has them.
const HEADER = COLUMNS.concat(PLAY_COLUMNS);
const isWord = text(/^[a-z]{1,16}$/);

function doGet() {
  return ContentService.createTextOutput("This is a Copyhead collector. Paste its link into the game's settings.");
}

function doPost(request) {
  const answer = Object.assign({ copyhead: FORMAT, mazes: true }, receive(request));
  return ContentService.createTextOutput(JSON.stringify(answer)).setMimeType(ContentService.MimeType.JSON);
}

function receive(request) {
  const rows = rowsIn(request);
  if (!rows) return { error: 'request' };
  const refused = Object.create(null);
  const sound = rows.filter((row) => {
    const bad = COLUMNS.find((name, column) => !CHECKS[name](row[column]));
    if (bad) refused[row[0].slice(0, 64)] = `its ${bad} is not valid`;
    return !bad;
  });

  const lock = LockService.getScriptLock();
  if (!lock.tryLock(LOCK_MILLISECONDS)) return { error: 'busy' };
  try {
    const error = store(sound, JSON.parse(request.postData.contents).play || {});
    SpreadsheetApp.flush(); // Before the next run may look, and before anything is acknowledged.
    return error ? { error } : { stored: sound.map((row) => row[0]), refused };
  } catch (failure) {
    console.error(failure);
    return { error: causeOf(failure) || 'busy' };
  } finally {
    lock.releaseLock();
  }
}

/** Apps Script's errors have no codes, only words. */
function causeOf(failure) {
  if (/above the limit of/.test(failure)) return 'full';
  if (/timed? ?out|too many|try again|failed while accessing|unavailable|(internal|server) error/i.test(failure)) return 'busy';
  if (/permission|authori[sz]|access denied|protected/i.test(failure)) return 'permission';
  return null;
}

function rowsIn(request) {
  try {
    if (request.postData.contents.length > LONGEST_REQUEST) return null;
    const { format, rows } = JSON.parse(request.postData.contents);
    const isRow = (row) => Array.isArray(row) && row.length === COLUMNS.length && typeof row[0] === 'string';
    return format === FORMAT && rows.length <= MOST_GAMES_AT_ONCE && rows.every(isRow) ? rows : null;
  } catch (failure) {
    return null;
  }
}

/** Appends the rows that are new. Returns the name of an error, if there is one. */
function store(rows, play) {
  const book = openBook();
  if (!book) return 'setup';
  const sheet = book.getSheetByName(TAB) || newTab(book);
  const width = Math.min(sheet.getMaxColumns(), HEADER.length);
  if (width < COLUMNS.length) return 'header';
  if (sheet.getLastRow() === 0) sheet.getRange(1, 1, 1, width).setValues([HEADER.slice(0, width)]);
  const header = sheet.getRange(1, 1, 1, width).getValues()[0];
  if (header.slice(0, COLUMNS.length).join() !== COLUMNS.join()) return 'header';
  const extra = header.join() === HEADER.join() ? PLAY_COLUMNS : [];

  const last = sheet.getLastRow();
  const known = new Set(sheet.getRange(1, 1, last, 1).getValues().map((row) => row[0]));
  const fresh = rows.filter((row) => !known.has(row[0]) && known.add(row[0]));
  if (fresh.length === 0) return null;
  if (last - 1 + fresh.length > MOST_GAMES) return 'full';

  const missing = last + fresh.length - sheet.getMaxRows();
  if (missing > 0) sheet.insertRowsAfter(sheet.getMaxRows(), missing);
  // The apostrophe, which the sheet takes off, keeps 007 from becoming a number or a date.
  const asText = (cell) => (typeof cell === 'string' && !/^v1\./.test(cell) ? `'${cell}` : cell);
  const playOf = (id) => extra.map((_, at) => (play[id] || [])[at]).map((cell) => (isWord(cell) ? asText(cell) : ''));
  const cells = fresh.map((row) => row.map(asText).concat(playOf(row[0])));
  sheet.getRange(last + 1, 1, cells.length, cells[0].length).setValues(cells);
  return null;
}

/** A web app has no active spreadsheet, so the sheet is opened by its id. */
function openBook() {
  try {
    return SpreadsheetApp.openById(SHEET_LINK.match(/\/d\/([\w-]+)/)[1]);
  } catch (failure) {
    if (causeOf(failure)) throw failure; // The link is not to blame.
    console.error(failure);
    return null;
  }
}

function newTab(book) {
  const sheet = book.insertSheet(TAB);
  const spare = sheet.getMaxColumns() - HEADER.length; // Empty cells count towards Google's limit.
  if (spare > 0) sheet.deleteColumns(HEADER.length + 1, spare);
  return sheet;
}
