"""The routes of NCBI Datasets v2 that deckbuilder uses, in the shapes of NCBI's JSON."""

from tests.standin.pubmed import words_of

HOST = "api.ncbi.nlm.nih.gov"


class Datasets:
    def __init__(self, world):
        self.world = world
        # Lower it to force paging.
        self.largest_page = 1000
        self.ignores_filters = False
        # Whether one unknown taxon leaves the whole batch unanswered.
        self.spoils_batches = False

    def dataset_report(self, asked):
        body = asked.body
        filters = {} if self.ignores_filters else body.get("filters", {})
        by_id = {str(id): each for each in self.world.taxa.values() for id in (each.tax_id, *each.merged_ids)}
        taxa = [by_id[id] for id in body.get("taxons", ()) if id in by_id]
        unknown = [id for id in body.get("taxons", ()) if id not in by_id]
        error = {"reason": "Invalid taxon", "invalid_identifiers": unknown}
        messages = {"messages": [{"error": error}]} if unknown else {}
        if unknown and self.spoils_batches:
            return messages
        wanted = {taxon.tax_id for taxon in taxa}
        accessions = set(body.get("accessions", ()))
        found = [
            each
            for each in self.world.assemblies
            if {each.accession, each.accession[:13]} & accessions or wanted & each.taxon.lineage_ids
        ]
        # Newest first, which is neither the order asked in nor the one wanted.
        found.sort(key=lambda each: (each.released, each.accession), reverse=True)
        rows = [
            _report(each)
            for each in found
            if each.is_listed and (self.ignores_filters or _passes(each, filters))
        ]
        return self._page(rows, body.get("page_size", 20), body.get("page_token")) | messages

    def sequence_reports(self, asked, accession):
        roles = None if self.ignores_filters else asked.params.get("role_filters")
        rows = [
            {
                "assembly_accession": accession,
                "assembly_unit": each.unit,
                "assigned_molecule_location_type": each.location,
                "chr_name": each.name,
                "length": each.length,
                "role": each.role,
            }
            for assembly in self.world.assemblies
            if assembly.accession == accession
            for each in assembly.sequences
            if not roles or each.role in roles
        ]
        return self._page(rows, int(asked.param("page_size", "20")), asked.param("page_token"))

    def revision_history(self, asked, accession):
        rows = [
            _set_fields(
                {
                    "refseq_accession"
                    if each.accession.startswith("GCF")
                    else "genbank_accession": each.accession,
                    "release_date": each.released,
                    "sequencing_technology": each.technology,
                }
            )
            for each in self.world.assemblies
            if each.accession[4:13] == accession[4:13]
        ]
        return {"assembly_revisions": rows, "total_count": len(rows)} if rows else {}

    def links(self, asked, accessions):
        """As public reports show them: an address that names the assembly's uid, and no PMID."""
        links = [
            {
                "accession": each.accession,
                "assembly_link_type": "ASSEMBLY_PUBMED",
                "resource_link": f"https://pubmed.ncbi.nlm.nih.gov/?from_uid={each.uid}&linkname=assembly_pubmed",
            }
            for each in self.world.assemblies
            if each.pmids and each.accession in accessions.split(",")
        ]
        return {"assembly_links": links} if links else {}

    def taxon_suggest(self, asked, text):
        found = [
            {"sci_name": taxon.name, "tax_id": str(taxon.tax_id), "matched_term": name, "rank": "SPECIES"}
            for taxon in self.world.taxa.values()
            if taxon.rank == "species"
            for name in [name for name in taxon.names if _spaced(text) in _spaced(name)][:1]
        ]
        return {"sci_name_and_ids": found[:20]} if found else {}

    def _page(self, rows, size, token):
        start = int(token.removeprefix("page-")) if token else 0
        end = start + min(size, self.largest_page)
        more = {"next_page_token": f"page-{end}"} if end < len(rows) else {}
        return {"reports": rows[start:end], "total_count": len(rows), **more} if rows else {}


def _spaced(text):
    return " ".join(("", *words_of(text)))


def _passes(assembly, filters):
    source = filters.get("assembly_source", "all")
    return (
        (assembly.reference or not filters.get("reference_only"))
        # Suppressed assemblies slip through NCBI's own filter too.
        and (assembly.status != "previous" or filters.get("assembly_version") == "all_assemblies")
        and source in ("all", "refseq" if assembly.accession.startswith("GCF") else "genbank")
        and assembly.released <= filters.get("last_release_date", "9999")
    )


def _report(assembly):
    taxon = assembly.taxon
    info = {
        "assembly_level": assembly.level,
        "assembly_name": f"Test{assembly.accession[9:13]}",
        "assembly_status": assembly.status,
        "assembly_type": assembly.type,
        "refseq_category": "reference genome" if assembly.reference else None,
        "release_date": assembly.released,
        "sequencing_tech": assembly.technology,
    }
    organism = {
        "tax_id": taxon.tax_id,
        "organism_name": taxon.name,
        "common_name": "".join(taxon.common_names[:1]),
    }
    stats = {
        "total_sequence_length": str(assembly.size),
        "total_number_of_chromosomes": len(assembly.sequences),
        "gc_percent": assembly.gc_percent,
    }
    annotation = assembly.genes and {
        "stats": {"gene_counts": {"protein_coding": assembly.genes, "total": 99_999}}
    }
    return _set_fields(
        {
            "accession": assembly.accession,
            "paired_accession": assembly.paired,
            "organism": _set_fields(organism),
            "assembly_info": _set_fields(info),
            "assembly_stats": _set_fields(stats),
            "annotation_info": annotation,
        }
    )


def _set_fields(fields):
    return {name: value for name, value in fields.items() if value}
