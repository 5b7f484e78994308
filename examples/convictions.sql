-- The tables hold what each document says. The views work out what stands, so order of arrival is of no account.

PRAGMA secure_delete = ON; -- an erased name leaves the file too

CREATE TABLE IF NOT EXISTS consumer (id INTEGER PRIMARY KEY, group_id TEXT);

-- One row for each convicted defendant and charge. The sentence is the defendant's total.
CREATE TABLE IF NOT EXISTS charges (
    document TEXT, status TEXT, procedure TEXT, court TEXT, case_number TEXT, decided_on TEXT, final INTEGER,
    name TEXT, masked INTEGER, birth_date TEXT, charge TEXT,
    penalty TEXT, months INTEGER, probation_months INTEGER, fine_yuan INTEGER
);
CREATE INDEX IF NOT EXISTS charges_by_document ON charges (document);
CREATE INDEX IF NOT EXISTS charges_by_name ON charges (name);

-- One row for each earlier decision (court, case_number) that a document acts on, and defendant.
CREATE TABLE IF NOT EXISTS reviews (
    document TEXT, decided_on TEXT, court TEXT, case_number TEXT, effect TEXT, name TEXT, sure INTEGER
);
CREATE INDEX IF NOT EXISTS reviews_by_document ON reviews (document);
CREATE INDEX IF NOT EXISTS reviews_by_case ON reviews (case_number);
CREATE INDEX IF NOT EXISTS reviews_by_name ON reviews (name);

-- Each row of charges, with the reviews that may concern its case.
-- same_case is 1 or 0, or NULL where a court is missing.
CREATE VIEW IF NOT EXISTS links AS
SELECT c.rowid AS charge_row, c.document AS earlier, r.name, r.effect, r.sure,
    CASE
        -- Numbers since 2016, (2021)浙0483刑初9号, are unique. Older ones, with 字, are so only within a court,
        WHEN c.case_number NOT LIKE '%字%' THEN 1
        -- which one document may write with its province and another without.
        ELSE c.court LIKE '%' || r.court OR r.court LIKE '%' || c.court
    END AS same_case
FROM charges c JOIN reviews r ON r.case_number = c.case_number AND r.document != c.document;

CREATE VIEW IF NOT EXISTS standings AS
SELECT c.*,
    CASE
        -- A later decision speaks for this defendant, whatever it did: its own rows say what stands.
        WHEN EXISTS (
            SELECT 1 FROM links l WHERE l.charge_row = c.rowid AND l.same_case AND l.sure AND l.name = c.name
        ) THEN 'superseded'
        WHEN c.status != 'ok' THEN 'unverified'
        -- The verdict may have fallen for this defendant: the later decision names them, or somebody who
        -- cannot be told from them, being unnamed or masked in another way.
        WHEN EXISTS (
            SELECT 1 FROM links l
            WHERE l.charge_row = c.rowid AND l.same_case IS NOT 0 AND l.effect != 'upheld'
                AND (l.name = c.name OR NOT EXISTS (
                    SELECT 1 FROM charges known WHERE known.document = l.earlier AND known.name = l.name
                ))
        ) THEN 'unverified'
        -- The same name lost a verdict, and one of the two documents lacks the number to say which.
        WHEN EXISTS (
            SELECT 1 FROM reviews r
            WHERE r.name = c.name AND r.document != c.document AND r.effect != 'upheld'
                AND (r.case_number IS NULL OR c.case_number IS NULL)
                AND (r.decided_on >= c.decided_on) IS NOT 0
                AND (c.court LIKE '%' || r.court OR r.court LIKE '%' || c.court) IS NOT 0
        ) THEN 'unverified'
        -- This decision reviewed a verdict that a retrial has since overturned, without naming this one.
        WHEN EXISTS (
            SELECT 1 FROM reviews mine JOIN reviews later USING (case_number, name)
            WHERE mine.document = c.document AND mine.name = c.name AND later.document != c.document
                AND later.effect != 'upheld' AND later.decided_on > c.decided_on
        ) THEN 'unverified'
        ELSE 'stands'
    END AS standing
FROM charges c;

CREATE VIEW IF NOT EXISTS convictions AS SELECT * FROM standings WHERE standing = 'stands';
